"""Decide which student each sender is. Where that would be a guess, decide nothing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from autograder.gradebook.students import Person, Roster
from autograder.model.origins import CANVAS, MOODLE, PLAIN, Origin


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


def _is_anonymous(origin: Origin) -> bool:
    return origin.name == "Participant" if origin.platform == MOODLE else "anon_" in origin.key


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
    placed, refused = {}, {}
    for origin in senders:
        known = told.get(origin.key) or linked.get((origin.platform, origin.key))
        if student := known or _certain(origin, roster):
            placed[origin] = student
    rest = [origin for origin in senders if origin not in placed]
    # On a platform, a student has one key in an assignment: another key is another person.
    platforms = {origin.platform for origin in senders} - {PLAIN}
    taken = {*placed.values(), *(s for s, o in earlier.items() if o.platform in platforms)}
    candidates = {
        origin: [s for s in roster.namesakes(_person(origin)) if s not in taken]
        or [s for s in roster.called(origin.key) if origin.platform == PLAIN]
        for origin in rest
    }
    suitors = Counter(student for found in candidates.values() for student in found)
    for origin, found in candidates.items():
        if _is_anonymous(origin):
            refused[origin] = "the download is anonymous"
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
    for origin, student in placed.items():
        roster.amend(student, Person(canvas_id=_person(origin).canvas_id))
    return placed, refused
