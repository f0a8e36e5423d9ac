"""Decide whose work each sender of a download hands in: a student's, or a whole group's."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from autograder.gradebook.students import Roster
from autograder.lms.groups import GroupNames
from autograder.lms.match_students import ANONYMOUS, anonymous_among, may_be_called, place
from autograder.lms.sheets import Row
from autograder.model.groups import Group, Groups
from autograder.model.origins import MOODLE, PLAIN, Origin
from mvalib.errors import UserError

Owner = str | Group


@dataclass
class Senders:
    """The owner of each sender's work, and for the senders who have none, why not."""

    owners: dict[Origin, Owner] = field(default_factory=dict)
    refused: dict[Origin, str] = field(default_factory=dict)


def assigned(
    pairs: Sequence[tuple[str, str]], senders: Sequence[Origin], roster: Roster
) -> dict[str, str]:
    """The student of each sender's key that the instructor has given."""
    told: dict[str, str] = {}
    keys = {origin.key for origin in senders}
    for key, wanted in pairs:
        if key not in keys:
            raise UserError(f"No sender in this download is {key!r}: use the key that is listed.")
        student = roster.named_by(wanted)
        if told.setdefault(key, student) != student:
            raise UserError(
                f"--assign gives {key} to both {told[key]} and {student}. Keep one, and if they "
                "work together, say so with `mva groups`."
            )
    return told


def _groups_of(
    senders: Sequence[Origin], roster: Roster, groups: Groups, earlier: Mapping[str, Origin]
) -> dict[Origin, list[Group]]:
    """The groups that each sender may be: by its name, or else as in an earlier download."""
    names, before = GroupNames(groups), defaultdict(list)
    for student, origin in earlier.items():
        if origin.group and (group := groups.of(student)):
            before[replace(origin, group="")].append(group)
    return {
        origin: []
        if origin.platform == PLAIN and roster.known_as(origin.key)
        else names.called(origin.name) or before[origin]
        for origin in senders
    }


def identify_senders(
    senders: Sequence[Origin],
    roster: Roster,
    groups: Groups,
    earlier: Mapping[str, Origin],
    rows: Sequence[Row],
    listed: Mapping[str, str],
    told: Mapping[str, str],
) -> Senders:
    """Place the senders, given the worksheet's `rows` and its students, `listed` by number.

    Moodle's numbers for groups and for participants overlap, so a number alone places nobody.
    """
    result, by_number = Senders(), {row.participant: row for row in rows if row.participant}
    by_teams, single = any(row.groups for row in by_number.values()), []
    linked = {(o.platform, o.key, o.name) for o in earlier.values() if not o.group}
    anonymous, has_names = anonymous_among(senders), any(row.person.name for row in rows)
    misfits = set()
    for origin, found in _groups_of(senders, roster, groups, earlier).items():
        row = by_number.get(origin.key) if origin.platform == MOODLE else None
        fits = row and (may_be_called(origin, row.person.name) or origin in anonymous)
        if origin.key in told:
            if (found or by_teams and not fits) and (group := groups.of(told[origin.key])):
                result.owners[origin] = group
            else:
                single.append(origin)
        elif len(found) == 1:
            result.owners[origin] = found[0]
        elif found:
            result.refused[origin] = f"it could be {' or '.join(group.name for group in found)}"
        elif by_teams and not has_names:
            result.refused[origin] = ANONYMOUS
        elif by_teams and not fits and origin.key.isdigit():
            result.refused[origin] = "the worksheet has no such group"
        elif row and not fits and (MOODLE, origin.key, origin.name) not in linked:
            result.refused[origin] = f"in the worksheet, {origin.key} is {row.person.name}"
        else:
            if row and not fits:  # it was placed before, by hand
                misfits.add(origin.key)
            single.append(origin)
    claims = Counter(owner for origin, owner in result.owners.items() if origin.platform != PLAIN)
    for origin, owner in list(result.owners.items()):
        if claims[owner] > 1:
            del result.owners[origin]
            result.refused[origin] = "another sender stands for the same group"
    keys = {origin.key for origin in single if origin.platform == MOODLE} - misfits
    known = {key: student for key, student in listed.items() if key in keys} | dict(told)
    individual = {student: origin for student, origin in earlier.items() if not origin.group}
    placed, refused = place(single, roster, individual, known)
    return Senders({**result.owners, **placed}, result.refused | refused)
