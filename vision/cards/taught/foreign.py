"""A detector that Ultralytics exported elsewhere, made to answer as the card finder does."""

import ast
import re

import cv2
import numpy as np
import onnxruntime

from vision.arrays import Array
from vision.cards.inputs import Lie
from vision.errors import VisionError
from vision.net import session_options

LARGEST_FILE = 300 * 2**20
_LARGEST_SIDE, _PADDING = 2048, 114
# The protobuf key that names a tensor's file. ONNX Runtime would read it from the working folder.
_EXTERNAL_DATA = re.compile(rb"location(?<=[\x00\x08]location)")
_DETR = "gives its boxes as fractions, as RT-DETR does, and only YOLO's are read"
_WORDS = {
    Lie.FACE_DOWN: {"down", "facedown", "back"},
    Lie.OVERLAPPED: {"overlapped", "covered"},
}


class ForeignFinder:
    """Takes oriented or upright boxes, of any classes, with or without built-in suppression."""

    def __init__(self, onnx: bytes, label: str) -> None:
        """Raises `VisionError` unless a trial run gives what its metadata promises."""
        if _EXTERNAL_DATA.search(onnx):
            raise _refusal(label, "keeps its weights in another file")
        options = session_options()
        options.log_severity_level = 4  # The refusal says it.
        try:
            self._session = onnxruntime.InferenceSession(onnx, options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise _refusal(label, "is not an ONNX model that can be run here") from error
        notes = self._session.get_modelmeta().custom_metadata_map
        if notes.get("task") not in ("obb", "detect"):
            raise _refusal(
                label, f"is for {notes.get('task', 'no task that it names')}, not for boxes"
            )
        if notes.get("head") == "RTDETRDecoder":
            raise _refusal(label, _DETR)
        self._oriented = notes["task"] == "obb"
        self._lies = np.array([lie_named(name) for name in _names(notes.get("names", ""), label)])
        self._input, self._size = self._checked_input(label)
        try:
            trial = self(np.full((1, 320, 256, 3), _PADDING, np.uint8))
        except Exception as error:
            raise _refusal(label, "does not give boxes for the classes that it names") from error
        if not np.isfinite(trial).all():
            raise _refusal(label, "gives numbers that are not finite")
        if 0 < np.abs(trial[0, :4]).max() < 2:  # Older exports do not name their head.
            raise _refusal(label, _DETR)

    def __call__(self, pictures: Array) -> Array:
        """For each box: x, y, width, height, the chance of each `Lie`, and an angle."""
        picture = pictures[0]
        height, width = self._size or picture.shape[:2]
        zoom = min(1, height / picture.shape[0], width / picture.shape[1])
        if zoom < 1:
            picture = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        batch = np.full((1, 3, height, width), _PADDING / 255, np.float32)
        part = picture[:height, :width].transpose(2, 0, 1)
        batch[0, :, : part.shape[1], : part.shape[2]] = part / 255
        boxes, scores, angles = self._parts(self._session.run(None, {self._input: batch})[0][0])
        chances = [scores[:, self._lies == lie].max(axis=1, initial=0) for lie in Lie]
        return np.column_stack([boxes / zoom, *chances, angles]).T[None]

    def _parts(self, output: Array) -> tuple[Array, Array, Array]:
        classes = len(self._lies)
        if len(output) == 4 + classes + self._oriented:
            rows = output.T
            boxes, scores = rows[:, :4], rows[:, 4 : 4 + classes]
        elif output.shape[1] == 6 + self._oriented:  # a row for each box that survived
            rows = output
            boxes, scores = rows[:, :4], np.eye(classes)[rows[:, 5].astype(int)] * rows[:, 4:5]
            if not self._oriented:
                boxes = np.hstack([(boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]])
        else:
            raise ValueError(output.shape)
        return boxes, scores, rows[:, -1] * self._oriented

    def _checked_input(self, label: str) -> tuple[str, tuple[int, int] | None]:
        given, *others = self._session.get_inputs() or [None]
        if others or not given or given.type != "tensor(float)" or len(given.shape) != 4:
            raise _refusal(label, "does not take one picture of 32-bit floats")
        batch, channels, height, width = (n if isinstance(n, int) else None for n in given.shape)
        if batch not in (1, None) or channels not in (3, None):
            raise _refusal(label, "does not take one RGB picture at a time")
        if max(height or 0, width or 0) > _LARGEST_SIDE:
            raise _refusal(label, f"takes pictures over {_LARGEST_SIDE} pixels a side")
        return given.name, (height, width) if height and width else None


def _names(text: str, label: str) -> list[str]:
    try:
        names = ast.literal_eval(text)
        return [str(names[number]) for number in range(max(1, len(names)))]
    except (ValueError, SyntaxError, TypeError, LookupError, RecursionError, MemoryError) as error:
        raise _refusal(label, "does not name its classes") from error


def lie_named(name: str) -> Lie:
    words = set(re.findall("[a-z]+", name.lower()))
    return next((lie for lie, own in _WORDS.items() if words & own), Lie.FACE_UP)


def _refusal(label: str, reason: str) -> VisionError:
    return VisionError(
        f"{label} {reason}: export a detect or obb model with `yolo export format=onnx`."
    )
