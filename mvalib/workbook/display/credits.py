"""Say whose code made a result: the student's, or a stand-in."""

from collections import defaultdict
from dataclasses import dataclass, field

from mvalib import errors


def wrapped(text: str) -> str:
    """A message as it is printed, with each long line broken between words."""
    return "\n".join(errors.wrapped(text))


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
            lines.append(f"Made with a stand-in for {', '.join(names)}. Yours: {reason}.")
        lines += [f"Careful: {doubt}, so this may be wrong." for doubt in self.doubted]
        return "\n".join(lines)
