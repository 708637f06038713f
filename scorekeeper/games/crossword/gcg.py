"""GCG, the text in which Quackle, Woogles and others record a game: from bytes to its lines."""

import re
from dataclasses import dataclass, field

from scorekeeper.errors import Refused
from scorekeeper.plain_text import text_of

SUFFIX, MOST_BYTES, MOST_MOVES = ".gcg", 1_000_000, 500
BLANK, OLDER = "?", "."

_PLAYER = re.compile(r"#player([1-9])\s+(\S+)\s*(.*)")
_MOVE = re.compile(r">\s*(\S+):(.*)")
_NUMBER = re.compile(r"\+?(-?[0-9]{1,5})")
_TILE = re.compile(r"\[([^][]+)\]|\|([^|]+)\||([^()])")  # CH is bracketed; (A) is an older tile
_LONGEST_MOVE = 300  # characters
# What may stand between a move's rack and its score. Each group is a field of `Move`.
_KINDS = {
    "taken-back": r"--",
    "pass": r"-",
    "exchange": r"-\S+",
    "challenge": r"\(challenge\)",
    "time": r"\(time\)",
    "rack": r"\((?P<tiles>\S+)\)",
    "play": r"(?P<place>[0-9]{1,2}[A-Z]|[A-Z][0-9]{1,2}) (?P<tiles>\S+)",
}


@dataclass(frozen=True)
class Move:
    line: int
    nick: str
    kind: str  # one of `_KINDS`
    points: int  # as the file claims
    is_loss: bool  # they have a minus sign, even if they are 0
    place: str = ""
    tiles: str = ""


@dataclass
class Record:
    players: dict[str, str] = field(default_factory=dict)  # full names by nickname, in order
    moves: list[Move] = field(default_factory=list)
    edition: str = ""  # its name, if the file gives one


def parsed(data: bytes) -> Record:
    """Return a file's players and moves, or refuse it by the number of its first bad line."""
    if len(data) > MOST_BYTES:
        raise Refused(f"A GCG file can be {MOST_BYTES // 1000:,} kB at most.")
    record, seats, in_note = Record(), dict[int, tuple[str, str]](), False
    for number, line in enumerate(map(str.strip, re.split(r"\r\n|\r|\n", text_of(data))), 1):
        if player := _PLAYER.fullmatch(line):
            if int(player[1]) in seats or player[2] in dict(seats.values()):
                raise Refused(f"Line {number} names a player for the second time.")
            seats[int(player[1])] = player[2], player[3]
        elif line.startswith("#tile-distribution"):
            record.edition = line.removeprefix("#tile-distribution").strip()
        elif line.startswith(">"):
            record.moves.append(_move(number, line))
        elif line.strip("\x1a") and not line.startswith("#") and not in_note:
            raise Refused(f"Line {number} is neither a header (#) nor a move (>).")
        in_note = line.startswith("#note") or (in_note and not line.startswith(("#", ">")))
        if len(record.moves) > MOST_MOVES:
            raise Refused(f"Line {number} is past the {MOST_MOVES} moves that a game can have.")
    unnamed = {move.nick: "" for move in record.moves}
    record.players = dict(seats[seat] for seat in sorted(seats)) or unnamed
    if not record.players:
        raise Refused("It has no players and no moves, so it is no GCG file.")
    return record


def tiles_in(text: str) -> list[str]:
    return ["".join(groups) for groups in _TILE.findall(text)]


def _move(number: int, line: str) -> Move:
    move = _MOVE.fullmatch(line) if len(line) <= _LONGEST_MOVE else None
    words = move[2].split() if move else []
    if move and len(words) > 2 and (score := _NUMBER.fullmatch(words[-2])):
        for kind, pattern in _KINDS.items() if _NUMBER.fullmatch(words[-1]) else ():
            if found := re.fullmatch(rf"(?:[^\s(-]\S* )?{pattern}", " ".join(words[:-2]), re.I):
                points, is_loss = int(score[1]), "-" in score[1]
                return Move(number, move[1], kind, points, is_loss, **found.groupdict())
    raise Refused(f"Line {number} is no move: one looks like “>Ann: AEGMNRS 8H GAMES +18 18”.")
