"""The counter's model: where it is kept, and how it is fetched once from the model hub."""

import io
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from vision.errors import VisionError
from vision.hub import folder_named_in, sha256_of, why_it_failed

FOLDER_VARIABLE = "TABLESIDE_PEOPLE_MODEL"
REPOSITORY, FILE = "google/owlvit-base-patch32", "model.safetensors"
REVISION = "cbc355fb364588351c5d51c7f74465e8e7ec6f72"
SIZE = 612_983_940
_SHA256 = "4dbe0399f0b7d7c8dddf1535a98769cc30743bebc877aea681998c8d984ce52b"
_REMEDY = f"run `tableside people --download` ({SIZE / 1e6:.0f} MB, once)"


class NoModel(VisionError):
    pass


def model_file() -> Path:
    """The model, checked to be whole. This never uses the network."""
    path, named = _place(), folder_named_in(FOLDER_VARIABLE)
    if path is None:
        raise NoModel(f"The people counter is not downloaded yet: {_REMEDY}.")
    if not _is_intact(path):
        remedy = f"copy it from huggingface.co/{REPOSITORY}" if named else _REMEDY
        raise NoModel(f"The people counter's {path} is missing, locked or damaged: {remedy}.")
    return path


def needs_download() -> bool:
    """Never once the user has named a folder, which is only ever read."""
    return not folder_named_in(FOLDER_VARIABLE) and not ((path := _place()) and _is_intact(path))


def download(on_progress: Callable[[float], object] = lambda share: None) -> None:
    """Fetches the model into the hub's cache, if it is missing or damaged."""
    if needs_download():
        _fetch(on_progress)
    model_file()


def _fetch(on_progress: Callable[[float], object]) -> None:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm  # type: ignore[import-untyped]

    class Reporter(tqdm):  # type: ignore[misc]
        furthest = 0  # The hub may run two bars at once: bytes received, and bytes written.

        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"file": io.StringIO(), "disable": False})

        def display(self, *_: object, **__: object) -> None:
            Reporter.furthest = max(Reporter.furthest, self.n)
            on_progress(min(1, Reporter.furthest / SIZE))

    try:
        hf_hub_download(
            REPOSITORY,
            FILE,
            revision=REVISION,
            force_download=_place() is not None,
            token=False,
            tqdm_class=Reporter,
        )
    except Exception as error:  # The hub's HTTP library, and so its errors, differ by release.
        raise NoModel(f"The people counter was not downloaded: {_cause(error)}.") from error


def _cause(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"it cannot be saved ({error.strerror})"
    if (reply := getattr(error, "response", None)) is not None:
        return why_it_failed(reply.status_code)
    return _cause(error.__cause__) if error.__cause__ else why_it_failed(None)


def _place() -> Path | None:
    if folder := folder_named_in(FOLDER_VARIABLE):
        return folder / FILE
    from huggingface_hub import try_to_load_from_cache  # Slow to load, and seldom needed.

    cached = try_to_load_from_cache(REPOSITORY, FILE, revision=REVISION)
    return Path(cached) if isinstance(cached, str) else None


def _is_intact(path: Path) -> bool:
    try:
        facts = path.stat()
        return facts.st_size == SIZE and _digest(path, facts.st_mtime_ns) == _SHA256
    except OSError:
        return False


@cache
def _digest(path: Path, changed_at: int) -> str:
    return sha256_of(path)
