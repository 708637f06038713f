"""The counter's detector, which is downloaded once into the model hub's cache."""

from collections.abc import Callable
from pathlib import Path

from vision.errors import VisionError
from vision.hub import HubFile, HubModel


class NoModel(VisionError):
    pass


_WEIGHTS = HubFile(
    "model.safetensors",
    612_983_940,
    "4dbe0399f0b7d7c8dddf1535a98769cc30743bebc877aea681998c8d984ce52b",
)
MODEL = HubModel(
    title="people counter",
    repository="google/owlvit-base-patch32",
    revision="cbc355fb364588351c5d51c7f74465e8e7ec6f72",
    files=(_WEIGHTS,),
    folder_variable="TABLESIDE_PEOPLE_MODEL",
    remedy="run `tableside people --download` (613 MB, once)",
    error=NoModel,
)


def model_file() -> Path:
    """Return the weights' path, once they are checked. This never uses the network."""
    if not (named := MODEL.named_folder()) and not MODEL.is_downloaded(MODEL.cache_folder()):
        raise NoModel(f"The people counter is not downloaded yet: {MODEL.remedy}.")
    return MODEL.verified(MODEL.files[0], named or MODEL.cache_folder())


def needs_download() -> bool:
    return not MODEL.named_folder() and not MODEL.is_intact(MODEL.cache_folder())


def download(on_progress: Callable[[float], object] = lambda share: None) -> None:
    """Fetch the weights if they are missing or damaged. A named folder is only checked."""
    if needs_download():
        MODEL.download(MODEL.cache_folder(), on_progress)
    model_file()
