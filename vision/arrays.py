"""Names for the arrays that vision passes around."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# OpenCV's stubs lose the element type at every call, so the names carry the meaning.
Picture: TypeAlias = NDArray[Any]  # height x width x RGB, uint8
Points: TypeAlias = NDArray[Any]  # ... x (x, y), float, with pixel centres on whole numbers
Array: TypeAlias = NDArray[Any]

Square: TypeAlias = tuple[int, int]  # row, column
Shape: TypeAlias = tuple[int, int]  # rows, columns
