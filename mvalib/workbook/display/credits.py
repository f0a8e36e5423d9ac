"""Say whose code made a result: the student's, or a stand-in."""

import textwrap
from collections import defaultdict
from dataclasses import dataclass, field

# What fits on a line of output in a window 1,024 pixels wide, with the file browser open.
_WIDTH = 72


def wrapped(text: str) -> str:
    """A message, with each long line broken between words."""
    options = {"subsequent_indent": "    ", "break_on_hyphens": False, "break_long_words": False}
    wrapper = textwrap.TextWrapper(_WIDTH, **options)  # type: ignore[arg-type]
    return "\n".join(map(wrapper.fill, text.splitlines()))


@dataclass
class Credits:
    """The functions behind one result that could have had a stand-in.

    `own` names those that were the student's, and `replaced` gives, for each other one, the
    number of its exercise and the reason. `doubted` holds what is wrong with the answers that ran
    although they fail their checks.
    """

    own: dict[str, None] = field(default_factory=dict)
    replaced: dict[str, tuple[str, str]] = field(default_factory=dict)
    doubted: dict[str, None] = field(default_factory=dict)

    def text(self) -> str:
        """The lines that go under the result, if any."""
        own = [name for name in self.own if name not in self.replaced]
        lines = [f"Made with your {', '.join(own)}."] if own else []
        by_reason = defaultdict(list)
        for name, (number, reason) in self.replaced.items():
            by_reason[reason].append(f"{name} ({number})")
        for reason, names in by_reason.items():
            lines.append(f"Made with a stand-in for {', '.join(names)}: {reason}.")
        lines += [f"Careful: {doubt}, so this may be wrong." for doubt in self.doubted]
        return "\n".join(lines)
