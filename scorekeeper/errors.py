"""Why the scorekeeper says no. Each message is one sentence for the players."""


class Refused(Exception):
    pass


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
