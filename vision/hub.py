"""What the models that are fetched from the model hub have in common."""

import hashlib
import os
from http import HTTPStatus
from pathlib import Path


def folder_named_in(variable: str) -> Path | None:
    """The user's own copy of a model. It is only ever read."""
    named = os.environ.get(variable)
    return Path(named).expanduser() if named else None


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def why_it_failed(status: int | None) -> str:
    """Of a download, by the hub's answer if there was one."""
    if status is None:
        return "huggingface.co cannot be reached, so check the connection and try again"
    if status in (HTTPStatus.OK, HTTPStatus.PARTIAL_CONTENT):
        return "the connection broke off, so try again"
    return f"huggingface.co answered with error {status}, so try again later"
