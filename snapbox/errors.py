"""The one kind of error that is meant for people."""


class SnapboxError(Exception):
    """Something that the user can put right. It is shown as one line, with no traceback."""

    def __init__(self, cause: str, cure: str) -> None:
        super().__init__(cause, cure)
        self.cause = cause
        self.cure = cure

    def __str__(self) -> str:
        return f"{self.cause}. {self.cure}."
