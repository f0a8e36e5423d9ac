"""The errors that users are meant to read."""

import textwrap

# What a line of code begins with, in the message of a check.
CODE = "| "


def wrapped(text: str) -> list[str]:
    """The lines of a message, short enough that JupyterLab breaks none in the middle of a word."""
    wrapper = textwrap.TextWrapper(
        72, subsequent_indent="    ", break_on_hyphens=False, break_long_words=False
    )
    lines = text.splitlines()
    return [line if line.lstrip().startswith(CODE) else wrapper.fill(line) for line in lines]


class UserError(Exception):
    """Bad input. Its message is one line that names the cause and the remedy."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback through our code."""
        return wrapped(str(self))


class InvalidArgument(UserError, ValueError):
    """An argument that a function cannot use. It is a ValueError too, as in scikit-learn."""


class CheckFailed(AssertionError):
    """A public check did not pass. `brief` is shown for it where a card has said the rest."""

    def __init__(self, message: str, brief: str = "") -> None:
        super().__init__(message)
        self.brief = brief

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback through our code."""
        return wrapped(self.brief or str(self))


class Unavailable(UserError):
    """A cell needs something that is not there yet: a lab's function, or a data set."""
