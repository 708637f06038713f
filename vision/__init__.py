"""Pixels to observations. Knows no rules. Internal: programs import `tableside`."""

import os

from vision import telemetry

telemetry.turn_off()

# OpenCV reads these as it loads. Without the first, Windows takes many seconds to open a camera;
# without the others, a bad video prints a decoder's complaints over our own message.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
