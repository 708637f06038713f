"""Why the scorekeeper says no. Each message is one sentence for the players."""

from collections.abc import Mapping

import msgspec


class Refused(Exception):
    pass


class Question(Refused):
    """Nothing was done, because the players must say what they mean.

    `answers` has a command for each button. Leaving the question unanswered changes nothing.
    """

    def __init__(self, text: str, answers: Mapping[str, msgspec.Struct]) -> None:
        super().__init__(text)
        self.answers = answers


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__(
            "The game moved on just before that tap: look again, and repeat it if need be."
        )


class StoreError(Refused):
    pass


class NewerFormat(StoreError):
    pass


class AlreadyRunning(StoreError):
    def __init__(self) -> None:
        super().__init__("Tableside is already running: use its page, or close it first.")
