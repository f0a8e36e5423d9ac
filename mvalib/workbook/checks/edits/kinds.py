"""The kinds of edit, and the order in which they are tried."""

import ast
from dataclasses import dataclass, field, replace

UNLIKELY = 4


@dataclass(frozen=True)
class Kind:
    """A kind of edit. Lower ranks are tried first. `question` points to it and withholds it."""

    rank: int = field(compare=False)
    question: str

    def ranked(self, rank: int) -> "Kind":
        """The same kind, for an edit that is more or less likely than most of it."""
        return replace(self, rank=rank)

    def last_unless(self, is_likely: object) -> "Kind":
        """The same kind, tried after all others unless this edit is likely."""
        return self if is_likely else self.ranked(UNLIKELY)


OPERATOR = Kind(0, "Is it the right operation?")
COMPARISON = Kind(0, "Is it the right condition, also when the two sides are equal?")
CONSTANT = Kind(0, "Is it the right value?")
FUNCTION = Kind(0, "Does it do what you need here?")
ORDER = Kind(0, "Are its parts in the right order?")
BRACKETS = Kind(0, "What is computed first, and what should be?")
PLACE = Kind(0, "Does it run at the right moment, and as often as it should?")
UPDATE = Kind(0, "What should become of the value that was there before?")
VARIABLE = Kind(1, "Is it the right variable?")
OPTIONS = Kind(1, "Are its arguments right, including those that you leave out?")
BOUND = Kind(1, "Is it off by one?")
SURPLUS = Kind(1, "Does all of it belong here?")
EXIT = Kind(1, "What should happen next, once this has run?")
SHARING = Kind(1, "Does another name share it, so that a change to one changes both?")
STORAGE = Kind(2, "What type of number does it hold?")
SHAPE = Kind(2, "Does it have the shape and the order that you need?")
SIGN = Kind(2, "Does it have the right sign?")
STEP = Kind(2, "Is a step missing here?")
TERM = Kind(3, "Is a term or a factor missing here?")

# A kind, and what replaces a node: another node, or source in which `_` is the old one.
Change = tuple[Kind, ast.AST | str]
