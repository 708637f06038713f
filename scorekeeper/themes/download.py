"""The judge's model: where it is kept, and how it is fetched once from the model hub."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from scorekeeper.errors import Refused

FOLDER_VARIABLE = "TABLESIDE_THEME_MODEL"
REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_PATIENCE = 30  # seconds of silence from the hub


class ModelError(Refused):
    pass


@dataclass(frozen=True)
class Part:
    """One file. The judge is calibrated to these very bytes, so no others will do."""

    on_hub: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return PurePosixPath(self.on_hub).name

    def path_in(self, folder: Path) -> Path:
        """A folder may be laid out as on the hub, or flat."""
        nested = folder / self.on_hub
        return nested if os.path.isfile(nested) else folder / self.name

    def is_intact(self, path: Path) -> bool:
        if not os.path.isfile(path) or path.stat().st_size != self.size:
            return False
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


TOKENIZER = Part(
    "tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
)
NET = Part(
    "onnx/model_quantized.onnx",
    22_972_370,
    "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
)
PARTS = (TOKENIZER, NET)
SIZE = sum(part.size for part in PARTS)


def named_folder() -> Path | None:
    """The user's own copy of the model. It is only ever read."""
    named = os.environ.get(FOLDER_VARIABLE)
    return Path(named).expanduser() if named else None


def is_downloaded(folder: Path) -> bool:
    return all(os.path.isfile(part.path_in(folder)) for part in PARTS)


def verified(part: Part, folder: Path) -> Path:
    path = part.path_in(folder)
    if not os.path.isfile(path):
        raise ModelError(
            f"The theme judge needs {part.name}, from huggingface.co/{REPOSITORY}, in {folder}."
        )
    try:
        if part.is_intact(path):
            return path
    except OSError as error:
        raise ModelError(f"The theme judge cannot read {path}: {error.strerror}.") from error
    raise ModelError(f"The theme judge's {path} is damaged or another model's: download it again.")


def download(folder: Path, on_progress: Callable[[float], object]) -> None:
    """Fetches what is missing or damaged. A file takes its name only once it is whole."""
    try:
        wanted = [part for part in PARTS if not part.is_intact(part.path_in(folder))]
        done = SIZE - sum(part.size for part in wanted)
        for part in wanted:
            for size in _fetch(part, folder):
                done += size
                on_progress(min(done / SIZE, 1))
    except OSError as error:
        raise ModelError(
            f"The theme judge's model cannot be saved in {folder}: {error.strerror}."
        ) from error


def _fetch(part: Part, folder: Path) -> Iterator[int]:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="download-", dir=folder) as scratch:
        draft = Path(scratch) / part.name
        with draft.open("wb") as file:
            for chunk in _chunks(part):
                yield file.write(chunk)
                if file.tell() > part.size:
                    break
        if not part.is_intact(draft):
            raise ModelError("The theme judge's model arrived damaged: try again.")
        draft.replace(part.path_in(folder))


def _chunks(part: Part) -> Iterator[bytes]:
    """Streamed, since the hub's own downloader reports in steps of 10 MB: two, for this model."""
    from huggingface_hub import get_session, hf_hub_url  # Large, and needed only once.

    url = hf_hub_url(REPOSITORY, part.on_hub, revision=_REVISION)
    status = None
    try:
        with get_session().stream("GET", url, follow_redirects=True, timeout=_PATIENCE) as reply:
            status = reply.status_code
            yield from reply.raise_for_status().iter_bytes()
    except Exception as error:  # The hub's HTTP library, and so its errors, differ by release.
        raise ModelError(
            f"The theme judge's model was not downloaded: {_cause(status)}."
        ) from error


def _cause(status: int | None) -> str:
    if status is None:
        return "huggingface.co cannot be reached, so check the connection and try again"
    if status == 200:
        return "the connection broke off, so try again"
    return f"huggingface.co answered with error {status}, so try again later"
