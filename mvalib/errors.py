"""The errors that users are meant to read."""

import textwrap


class UserError(Exception):
    """Bad input. Its message is one line that names the cause and the remedy."""


class CheckFailed(AssertionError):
    """A public check did not pass."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback through our code."""
        # JupyterLab would break long lines in the middle of a word.
        wrapper = textwrap.TextWrapper(96, subsequent_indent="    ", break_on_hyphens=False)
        return [wrapper.fill(line) for line in str(self).splitlines()]


class Unavailable(UserError):
    """A cell needs something that is not there yet: a lab's function, or a data set."""
