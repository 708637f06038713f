import sys

import pytest

from tests.webui.conftest import app, host, services

__all__ = ["app", "host", "services"]


@pytest.fixture
def start(home):
    """Starts the real program, which is killed afterwards."""
    if sys.platform != "linux":
        pytest.skip("needs Linux, to fork the program and to take its disk away")
    from tests.survival.program import Program

    programs = []

    def start():
        programs.append(Program(home))
        return programs[-1]

    yield start
    for program in programs:
        program.close()
