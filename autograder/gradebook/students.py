"""Who is in the class, and how to tell that a roster's row or a file's name means one of them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import filterfalse

from nbgrader import api

from autograder.model import logbook
from autograder.model.course import Course
from mvalib.errors import UserError

# nbgrader puts ids in paths, glob patterns, URLs and scripts as they are, and splits names at `+`.
_SAFE = re.compile(
    r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[a-z0-9][\w.@-]{0,63}(?<!\.)", re.I | re.A
)
# The letters that Unicode does not take apart into a plain one and an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ð": "d"})


def words(text: str) -> list[str]:
    """The words of a name, in lower case and without accents or apostrophes."""
    apart = unicodedata.normalize("NFKD", re.sub("['’`]", "", text).casefold().translate(_PLAIN))
    if not apart.isascii():
        apart = "".join(filterfalse(unicodedata.combining, apart))
    return re.findall(r"[^\W_]+", apart)


def safe_id(text: str) -> str:
    """An id made of this text that is safe as a folder's name and in the formgrader."""
    if _SAFE.fullmatch(text):
        return text
    plain = "-".join(word for word in words(text) if word.isascii())[:50]
    return plain if _SAFE.fullmatch(plain) else f"student-{plain}".rstrip("-")


def name_key(name: str) -> str:
    """A key for a name that is the same whichever of the first and the last name comes first."""
    return " ".join(sorted(words(name)))


@dataclass(frozen=True)
class Person:
    """A student's names and identifiers.

    `number` and `login` are the school's, as written. `listed` means: named by a roster.
    """

    first_name: str = ""
    last_name: str = ""
    email: str = ""
    number: str = ""
    login: str = ""
    canvas_id: str = ""
    listed: bool = False

    @classmethod
    def named(cls, name: str) -> "Person":
        """The person with this full name, written `First Last` or `Last, First`."""
        last, comma, first = name.partition(",")
        if not comma:
            first, _, last = name.strip().rpartition(" ")
        return cls(first.strip(), last.strip())

    @property
    def name(self) -> str:
        """The full name."""
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def handles(self) -> dict[str, str]:
        """What no two people share, the surest first."""
        kinds = ("number", "canvas_id", "login", "email")
        return {kind: getattr(self, kind).casefold() for kind in kinds if getattr(self, kind)}

    @property
    def natural_id(self) -> str:
        """The id that a new student gets, unless another has it."""
        given = self.number or self.login or self.email.partition("@")[0] or self.canvas_id
        return safe_id(given or "-".join(words(self.name)))

    def differs_from(self, other: "Person") -> bool:
        """Whether the surest handle that both have tells them apart."""
        theirs = other.handles
        shared = (ours != theirs[kind] for kind, ours in self.handles.items() if kind in theirs)
        return next(shared, False)


class Roster:
    """The class by id, with an index on everything that names a student."""

    def __init__(self, course: Course, gradebook: api.Gradebook) -> None:
        self._course, self._db = course, gradebook.db
        self._index: dict[tuple[str, str], set[str]] = defaultdict(set)
        self.people: dict[str, Person] = {}
        self._last_suffix: dict[str, int] = {}  # names in Chinese, say, all give the id `student`
        student, more = api.Student, logbook.read(course, "people")
        columns = (student.id, student.first_name, student.last_name, student.email)
        for key, first, last, email, canvas_id in self._db.query(*columns, student.lms_user_id):
            person = Person(first or "", last or "", email or "", canvas_id=canvas_id or "")
            self._put(key, replace(person, **more.get(key, {})))
        self._stored = dict(self.people)
        for assignment in course.assignments:
            for key in set(course.submitters(assignment)) - self.people.keys():
                self._put(key, Person())
        self.has_roster = any(person.listed for person in self.people.values())

    @staticmethod
    def _keys(student: str, person: Person) -> Iterator[tuple[str, str]]:
        yield "id", student.casefold()
        yield from person.handles.items()
        if person.name:
            yield "name", name_key(person.name)
            yield "joined", "".join(words(f"{person.last_name} {person.first_name}"))
            yield "joined", "".join(words(person.name))

    def _put(self, student: str, person: Person) -> None:
        if (known := self.people.get(student)) == person:
            return
        for key in self._keys(student, known) if known else ():
            self._index[key].discard(student)
        self.people[student] = person
        for key in self._keys(student, person):
            self._index[key].add(student)

    def _having(self, kind: str, value: str) -> list[str]:
        return sorted(self._index.get((kind, value), ()))

    def called(self, name: str) -> list[str]:
        """The students of this name, also where Canvas joins its parts into one word."""
        return self._having("name", name_key(name)) or self._having("joined", "".join(words(name)))

    def known_as(self, text: str) -> list[str]:
        """Those who have this id, number, login or email address."""
        if text in self.people:
            return [text]
        found = (self._having(kind, text.casefold()) for kind in ("id", "number", "login", "email"))
        return next(filter(None, found), [])

    def with_canvas_id(self, canvas_id: str) -> str | None:
        """The one student whom Canvas knows by this number."""
        found = self._having("canvas_id", canvas_id)
        return found[0] if len(found) == 1 else None

    def named_by(self, text: str) -> str:
        """The student whom an instructor means by an id, an email address or a name."""
        if len(found := self.known_as(text) or self.called(text)) != 1:
            raise UserError(
                f"{text!r} could be {' or '.join(found)}: give the id."
                if found
                else f"There is no student {text!r}: check the id, or add them with `mva roster`."
            )
        return found[0]

    def identify(self, person: Person) -> str | None:
        """The one student who shares a handle with `person`."""
        found = [self._having(*handle) for handle in person.handles.items()]
        found += [self.known_as(text) for text in (person.number, person.login) if text]
        for students in found:
            if len(students) == 1 and not person.differs_from(self.people[students[0]]):
                return students[0]
        return None

    def namesakes(self, person: Person) -> list[str]:
        """Those of the same name whom no handle tells apart from `person`."""
        return [
            key for key in self.called(person.name) if not person.differs_from(self.people[key])
        ]

    def enrol(self, person: Person) -> str:
        """Add a student, and return their new id."""
        student = stem = person.natural_id
        while self._having("id", student.casefold()):
            self._last_suffix[stem] = self._last_suffix.get(stem, 1) + 1
            student = f"{stem[:58]}-{self._last_suffix[stem]}"
        self._put(student, person)
        return student

    def amend(self, student: str, person: Person) -> None:
        """Take over whatever `person` says."""
        facts = {field: value for field, value in vars(person).items() if value}
        self._put(student, replace(self.people[student], **facts))

    def give_canvas_id(self, student: str, canvas_id: str) -> None:
        """Record a student's number in Canvas, which nobody else keeps."""
        for other in set(self._having("canvas_id", canvas_id)) - {student}:
            self._put(other, replace(self.people[other], canvas_id=""))
        self.amend(student, Person(canvas_id=canvas_id))

    def save(self) -> None:
        """Store the class in the gradebook and the logbook."""
        more = {
            student: {"number": person.number, "login": person.login, "listed": person.listed}
            for student, person in self.people.items()
        }
        logbook.write(self._course, "people", more)
        new: list[dict[str, str | None]] = []
        changed: list[dict[str, str | None]] = []
        for student, person in self.people.items():
            if person != self._stored.get(student):
                # Students may choose their names, and the formgrader does not escape them.
                row = {
                    key: re.sub("[<>]", "", getattr(person, key)) or None
                    for key in ("first_name", "last_name", "email")
                }
                row |= {"id": student, "lms_user_id": person.canvas_id or None}
                (changed if student in self._stored else new).append(row)
        self._db.bulk_insert_mappings(api.Student, new)
        self._db.bulk_update_mappings(api.Student, changed)
        self._db.commit()
        self._stored = dict(self.people)
