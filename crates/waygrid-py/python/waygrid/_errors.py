"""The exceptions. "There is no route" is an answer, never one of these."""


class Error(Exception):
    """The base of waygrid's exceptions."""


class InputError(Error, ValueError):
    """A level, file or query is malformed."""


class ReadError(Error, OSError):
    """A file could not be read."""


class LimitError(Error):
    """A limit or the budget was reached, so the answer is unknown."""


class LevelWarning(UserWarning):
    """Something in a level is allowed, but probably not meant."""
