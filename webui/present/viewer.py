"""Who is looking."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from referee.core.game import Seat

Json: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Viewer:
    is_host: bool
    seat: Seat | None  # the shared screen has none
    phones: frozenset[Seat]  # the seats that have one
