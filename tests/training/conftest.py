import os

import pytest

from scorekeeper.retraining import extra
from tests.retraining.fixtures import workshop  # noqa: F401

# In CI the extra has to be there, and its absence is an error.
collect_ignore_glob = [] if extra.is_installed() or os.environ.get("CI") else ["test_*.py"]


@pytest.fixture(autouse=True)
def one_thread(monkeypatch):
    """On a busy machine, threads that spin make it ten times slower."""
    import torch

    torch.set_num_threads(1)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
