"""Keeping libraries from reporting their use."""

import os
import sys


def turn_off() -> None:
    """Switch off the telemetry of ONNX Runtime, huggingface_hub and hf_xet, in subprocesses too.

    Each reads its variable once, as it loads, so this must come first. By the end of its import,
    ONNX Runtime has otherwise saved a device id and queued an event for Microsoft.
    """
    os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
    # A program that uses Tableside may have imported the hub already. For ONNX Runtime, that case
    # is met in `vision.net.session_options`.
    if constants := sys.modules.get("huggingface_hub.constants"):
        vars(constants)["HF_HUB_DISABLE_TELEMETRY"] = True
