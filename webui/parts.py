"""Leaving out of a poll's answer the parts of the state that the page already has."""

import hashlib
from collections.abc import Collection

import msgspec

from webui.present import Json


def unknown_parts(state: Json, known: Collection[str]) -> tuple[Json, str]:
    """Return the parts whose tags are not known, and `name=tag` for every part.

    The history is a part of its own, since the rest of the scene changes with each reading.
    """
    if scene := state.get("scene"):
        rest = {name: value for name, value in scene.items() if name != "history"}
        state = state | {"scene": rest, "history": scene["history"]}
    texts = {name: msgspec.json.encode(part) for name, part in state.items()}
    tags = {name: hashlib.sha256(text).hexdigest()[:12] for name, text in texts.items()}
    unknown = {name: msgspec.Raw(texts[name]) for name, tag in tags.items() if tag not in known}
    return unknown, " ".join(map("=".join, tags.items()))
