"""Times as people and platforms write them. Inside, they are UTC without a zone, as in nbgrader."""

import math
import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any

from dateutil import parser

from autograder.model.settings import SETTINGS
from mvalib.errors import UserError

_MONTHS = (
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
)
_DAYS = (
    "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
)
# dateutil reads GMT+2 as POSIX does, two hours behind. People and spreadsheets mean ahead.
_BEFORE_OFFSET = re.compile(r"\s*(?:GMT|UTC)\s*(?=[+-]\d)", re.I)
_END_OF_DAY = time(23, 59, 59)


class NoZone(UserError):
    """A time has no offset, and the course has no time zone to read it in."""


def _translated(english: Sequence[tuple[str, ...]], others: Sequence[str]) -> list[Any]:
    return [(*a, *b) for a, *b in zip(english, *map(str.split, others), strict=True)]


class _Words(parser.parserinfo):
    """Moodle writes dates in the user's language."""

    MONTHS = _translated(parser.parserinfo.MONTHS, _MONTHS)
    WEEKDAYS = _translated(parser.parserinfo.WEEKDAYS, _DAYS)


_PARSER = parser.parser(_Words())


def _refuse_abbreviation(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError  # CST and IST each name several zones
    return offset


def _parsed(text: str) -> date:
    for kind in (date, datetime):
        try:
            return kind.fromisoformat(text)
        except ValueError:
            pass
    plain = _BEFORE_OFFSET.sub(" ", text.replace("\N{MINUS SIGN}", "-"))
    # Whatever the text leaves open differs between these two readings.
    day_first = not text[:4].isdigit()
    readings = ((datetime(2000, 1, 1, 0), False), (datetime(2004, 3, 3, 1), day_first))
    try:
        one, other = (
            _PARSER.parse(plain, default, dayfirst=first, tzinfos=_refuse_abbreviation)
            for default, first in readings
        )
        if one.date() == other.date():
            return one if one == other else one.date()
    except (ValueError, OverflowError):
        pass
    raise UserError(f"{text[:60]!r} is not one clear time: write it as 2027-10-15 23:59.")


def to_utc(value: object, zone: tzinfo | None) -> datetime:
    """A time that is text or one of TOML's dates, in UTC. A day alone means its end."""
    moment = value if isinstance(value, date) else _parsed(" ".join(str(value).split()))
    if not isinstance(moment, datetime):
        moment = datetime.combine(moment, _END_OF_DAY)
    if not 1970 <= moment.year <= 3000:
        raise UserError(f"{value} is not in this era: write it as 2027-10-15 23:59.")
    if moment.tzinfo is None and zone is None:
        raise NoZone(f"{value} is in no time zone: set time_zone under [late] in {SETTINGS}.")
    return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC).replace(tzinfo=None)


def local(moment: datetime, zone: tzinfo | None) -> datetime:
    """A UTC time in this zone."""
    return moment.replace(tzinfo=UTC).astimezone(zone or UTC)


def days_begun(start: datetime, end: datetime, zone: tzinfo | None) -> int:
    """How many days have begun since `start`, on the wall clock, where one may have 25 hours."""
    if end <= start:
        return 0
    # Python subtracts two times of one zone as the clock shows them.
    return max(1, math.ceil((local(end, zone) - local(start, zone)) / timedelta(1)))


def shown(moment: datetime, zone: tzinfo | None) -> str:
    """A UTC time as people read it in this zone."""
    return f"{local(moment, zone):%Y-%m-%d %H:%M %Z}"
