"""The judge's model: where it is kept, and how it is fetched once from the model hub."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path, PurePosixPath

from scorekeeper.errors import Refused
from vision.files import move
from vision.hub import folder_named_in, sha256_of, why_it_failed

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
        with suppress(OSError):
            return path.stat().st_size == self.size and sha256_of(path) == self.sha256
        return False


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
    return folder_named_in(FOLDER_VARIABLE)


def is_downloaded(folder: Path) -> bool:
    return all(os.path.isfile(part.path_in(folder)) for part in PARTS)


def is_intact(folder: Path) -> bool:
    return all(part.is_intact(part.path_in(folder)) for part in PARTS)


def verified(part: Part, folder: Path) -> Path:
    path = part.path_in(folder)
    if not os.path.isfile(path):
        raise ModelError(
            f"The theme judge needs {part.name}, from huggingface.co/{REPOSITORY}, in {folder}."
        )
    if not os.access(path, os.R_OK):
        raise ModelError(f"The theme judge has no permission to read {path}.")
    if not part.is_intact(path):
        raise ModelError(f"{path} is damaged, or is not the theme judge's: download it again.")
    return path


def download(folder: Path, on_progress: Callable[[float], object]) -> None:
    """Fetches what is missing or damaged, going on from where an earlier try broke off."""
    try:
        wanted = [part for part in PARTS if not part.is_intact(part.path_in(folder))]
        done = SIZE - sum(part.size for part in wanted)
        for part in wanted:
            for size in _fetch(part, folder):
                on_progress((done + min(size, part.size)) / SIZE)
            done += part.size
    except OSError as error:
        raise ModelError(
            f"The theme judge's model cannot be saved in {folder}: {error.strerror}."
        ) from error


def _fetch(part: Part, folder: Path) -> Iterator[int]:
    """Yields how much has come. The file takes its name only once it is whole."""
    folder.mkdir(parents=True, exist_ok=True)
    draft, path = folder / f"{part.name}.part", part.path_in(folder)
    # Not appending: two downloads at once then write the same bytes to the same places.
    with open(draft, "r+b", opener=_creating) as file:
        start = file.seek(0, os.SEEK_END)
        for place, chunk in _chunks(part, start) if start < part.size else ():
            file.seek(place)
            yield place + file.write(chunk)
            if file.tell() > part.size:
                break
    if part.is_intact(draft):
        with suppress(FileNotFoundError):
            move(draft, path)
    elif not part.is_intact(path):
        draft.unlink(missing_ok=True)
        raise ModelError("The theme judge's model arrived damaged: try again.")


def _creating(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_CREAT, 0o666)


def _chunks(part: Part, start: int) -> Iterator[tuple[int, bytes]]:
    """Each with its place in the file. The hub's own downloader reports only every 10 MB."""
    from huggingface_hub import get_session, hf_hub_url  # Large, and needed only once.

    url = hf_hub_url(REPOSITORY, part.on_hub, revision=_REVISION)
    headers = {"Range": f"bytes={start}-", "Accept-Encoding": "identity"} if start else {}
    status = None
    try:
        with get_session().stream(
            "GET", url, headers=headers, follow_redirects=True, timeout=_PATIENCE
        ) as reply:
            status = reply.status_code
            place = start if status == HTTPStatus.PARTIAL_CONTENT else 0
            for chunk in reply.raise_for_status().iter_bytes():
                yield place, chunk
                place += len(chunk)
    except Exception as error:  # The hub's HTTP library, and so its errors, differ by release.
        raise ModelError(
            f"The theme judge's model was not downloaded: {why_it_failed(status)}."
        ) from error
