"""Decide which student each sender is. Where that would be a guess, decide nothing."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from autograder.gradebook.students import Person, Roster, words
from autograder.model.origins import CANVAS, MOODLE, PLAIN, Origin
from mvalib.errors import UserError

ANONYMOUS = "the download is anonymous"


def _person(origin: Origin) -> Person:
    if origin.platform == PLAIN:
        return Person.named(origin.name) if " " in origin.name else Person(login=origin.key)
    canvas_id = origin.key if origin.platform == CANVAS and origin.key.isdigit() else ""
    return replace(Person.named(origin.name), canvas_id=canvas_id)


def _certain(origin: Origin, roster: Roster) -> str | None:
    if origin.platform != PLAIN:
        return roster.identify(_person(origin))
    found = roster.known_as(origin.key)
    return found[0] if len(found) == 1 else None


def anonymous_among(senders: Sequence[Origin]) -> set[Origin]:
    """The senders whose names the platform hid. Moodle then gives everyone the same one."""
    alike = len(senders) > 2 and len({origin.name for origin in senders}) == 1

    def is_hidden(origin: Origin) -> bool:
        if origin.platform != MOODLE:
            return "anon_" in origin.key
        return alike or bool(re.fullmatch(r"Participant|Teilnehmer\W?in", origin.name))

    return set(filter(is_hidden, senders))


def may_be_called(origin: Origin, name: str) -> bool:
    """Whether a sender's name in a download fits a name in the worksheet, which may be fuller."""
    ours, theirs = words(origin.name), words(name)
    return {*ours} <= {*theirs} or {*theirs} <= {*ours} or "".join(theirs) in "".join(ours)


def place(
    senders: Sequence[Origin],
    roster: Roster,
    earlier: Mapping[str, Origin],
    told: Mapping[str, str],
) -> tuple[dict[Origin, str], dict[Origin, str]]:
    """The student of each sender that has one, and for the others, why not.

    `earlier` holds this assignment's origins by student, and `told` students by key. Without a
    roster, a sender whom nobody resembles is enrolled.
    """
    linked = {(o.platform, o.key): s for s, o in earlier.items() if s in roster.people}
    # What the instructor says now goes before what was remembered of another sender.
    meant = set(told.values())
    linked = {key: s for key, s in linked.items() if key[0] == PLAIN or s not in meant}
    placed, refused = {}, {}
    for origin in senders:
        known = told.get(origin.key) or linked.get((origin.platform, origin.key))
        if student := known or _certain(origin, roster):
            placed[origin] = student
    rest = [origin for origin in senders if origin not in placed]
    # On a platform, a student has one key in an assignment: another key is another person.
    platforms = {origin.platform for origin in senders} - {PLAIN}
    keys = {origin.key for origin in senders}
    absent = (s for s, o in earlier.items() if o.platform in platforms and o.key not in keys)
    taken = {*placed.values(), *absent}
    candidates = {
        origin: [s for s in roster.namesakes(_person(origin)) if s not in taken]
        or [s for s in roster.called(origin.key) if origin.platform == PLAIN]
        for origin in rest
    }
    suitors = Counter(student for found in candidates.values() for student in found)
    anonymous = anonymous_among(senders)
    for origin, found in candidates.items():
        if origin in anonymous:
            refused[origin] = ANONYMOUS
        elif origin.platform == MOODLE and not origin.key.isdigit():
            refused[origin] = "in Moodle, everyone who has no group, or two, shares this submission"
        elif len(found) == 1 and suitors[found[0]] == 1:
            placed[origin] = found[0]
        elif len(found) == 1:
            refused[origin] = f"another sender could also be {found[0]}"
        elif found:
            refused[origin] = f"it could be {' or '.join(found)}"
        elif roster.has_roster:
            refused[origin] = "nobody in the roster is left who has that name"
        else:
            placed[origin] = roster.enrol(_person(origin))
    first: dict[str, Origin] = {}
    for origin, student in placed.items():
        if origin.platform != PLAIN and first.setdefault(student, origin) != origin:
            raise UserError(
                f"{first[student].label} and {origin.label} would both be {student}: "
                "say who each is with --assign."
            )
        if canvas_id := _person(origin).canvas_id:
            roster.give_canvas_id(student, canvas_id)
    return placed, refused
