"""The exceptions whose messages are shown to the host."""


class Refusal(Exception):
    """Something cannot be done. The message says why, in words fit to show the host."""


class RefusedEntry(Refusal):
    """An entry that the table refuses, and its index among the entries being replayed."""

    def __init__(self, index: int, reason: str) -> None:
        super().__init__(reason)
        self.index = index
