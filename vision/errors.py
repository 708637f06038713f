"""What goes wrong in seeing. Each message is one sentence for the user, saying what to do."""


class VisionError(Exception):
    pass


class NoBoard(VisionError):
    def __init__(self) -> None:
        super().__init__("No board or crossword was found: show the whole board, in good light.")
