"""Times as people and platforms write them. Inside, they are UTC without a zone, as in nbgrader."""

import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser, tz

from autograder.model.settings import SETTINGS
from mvalib.errors import UserError

_MONTHS = (
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "janv févr mars avr mai juin juil août sept oct nov déc",
    "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    "Jan Feb Mär Apr Mai Jun Jul Aug Sep Okt Nov Dez",
)
_DAYS = (
    "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
)
# dateutil is given only the day. It would read 23.59 as 23:00, and GMT+2 as two hours behind.
_CLOCK = re.compile(
    r"""(?:^|(?<=\d)T|[ ,_])(?P<hour>\d\d?)
    (?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?|h|(?=[ ]?[ap]\.?m))
    (?:[ ]?(?P<half>[ap])\.?m\b\.?|[ ]Uhr)?
    (?:[ ]?(?:(?:GMT|UTC)?[ ]?(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?
        |(?P<abbreviation>(?-i:[A-Z]{1,5})|utc|gmt)))?
    (?=[ ,]|$)""",
    re.I | re.X,
)
# A last word that may name a zone, such as America/Los_Angeles, and is no abbreviation.
_ZONE_NAME = re.compile(r" ([A-Z]+[^A-Z ]\S*)$")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)([./-])(\d\d?)\2(\d\d(?:\d\d)?)(?!\d)")
_END_OF_DAY = time(23, 59, 59)
_REMEDY = "write it as 2027-10-15 23:59:00."


class NoZone(UserError):
    """A time has no offset, and the course has no time zone to read it in."""


def _translated(english: Sequence[tuple[str, ...]], others: Sequence[str]) -> list[Any]:
    return [(*a, *b) for a, *b in zip(english, *map(str.split, others), strict=True)]


class _Words(parser.parserinfo):
    """The words of a date in English, French and German, as Moodle uses the user's language."""

    MONTHS = _translated(parser.parserinfo.MONTHS, _MONTHS)
    WEEKDAYS = _translated(parser.parserinfo.WEEKDAYS, _DAYS)
    JUMP = [*parser.parserinfo.JUMP, "by", "à", "er", "um"]


_PARSER = parser.parser(_Words())


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """Whether the dates of one file, such as 03/11/2027, begin with the day. None if in doubt."""
    dates = [found for text in texts for found in _YEAR_LAST.findall(text)]
    day_first = any(int(first) > 12 or mark == "." for first, mark, _, _ in dates)
    month_first = any(int(second) > 12 for _, _, second, _ in dates)
    return None if day_first == month_first else day_first


@cache
def _day(text: str, day_first: bool | None) -> date:
    with suppress(ValueError):
        return date.fromisoformat(text)
    if not (found := _YEAR_LAST.search(text)):
        day_first = False if re.search(r"\d{4}[-/. ]\d", text) else None
    elif found[2] == "-" and len(found[4]) == 2:
        raise ValueError  # 27-10-15 may begin or end with its year
    elif found[2] == ".":
        day_first = True
    # Whatever the text leaves open differs between these two readings.
    one = _PARSER.parse(text, datetime(2000, 1, 1, 0), dayfirst=bool(day_first), ignoretz=True)
    other = _PARSER.parse(
        text, datetime(2004, 3, 3, 1), dayfirst=day_first is not False, ignoretz=True
    )
    if (one.hour, other.hour) != (0, 1) or one.minute or not found and one.date() != other.date():
        raise ValueError
    if one.date() != other.date():
        raise UserError(f"{found and found[0]} could be {one:%d %B} or {other:%d %B}: {_REMEDY}")
    return one.date()


@cache
def _zones_by_name() -> dict[str, tzinfo]:
    return {name: ZoneInfo(name) for name in available_timezones()}


def _all_zones() -> list[tzinfo]:
    return list(_zones_by_name().values())


def _abbreviated(name: str, moment: datetime, zone: tzinfo | None) -> tzinfo:
    """The zone that a name like CEST stands for.

    CST and IST have several meanings. They are read only as the course's zone, or as this
    computer's, which is how nbgrader reads the timestamps that its exchange writes.
    """
    if name in ("UTC", "GMT", "Z"):
        return UTC
    for zones in (lambda: [zone or UTC], lambda: [tz.tzlocal()], _all_zones):
        moments = (moment.replace(tzinfo=each, fold=fold) for each in zones() for fold in (0, 1))
        offsets = {each.utcoffset() for each in moments if each.tzname() == name}
        if len(offsets) == 1:
            return timezone(offsets.pop() or timedelta())
    raise ValueError


def _parsed(text: str, zone: tzinfo | None, day_first: bool | None) -> date:
    if (named := _ZONE_NAME.search(text)) and (theirs := _zones_by_name().get(named[1])):
        there = _parsed(text[: named.start()], zone, day_first)
        if not isinstance(there, datetime) or there.tzinfo:
            raise ValueError
        return there.replace(tzinfo=theirs)
    if not (clock := _CLOCK.search(text)):
        return datetime.fromisoformat(text) if re.match(r"\d{8}T", text) else _day(text, day_first)
    day = _day(f"{text[: clock.start()]} {text[clock.end() :]}".strip(), day_first)
    hour, minute = int(clock["hour"]), int(clock["minute"] or 0)
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"].lower() == "p")
    moment = datetime.combine(day, time(hour, minute))
    moment += timedelta(seconds=float(clock["second"] or 0))
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        return moment.replace(tzinfo=timezone(offset if clock["sign"] == "+" else -offset))
    if name := clock["abbreviation"]:
        return moment.replace(tzinfo=_abbreviated(name.upper(), moment, zone))
    return moment


def to_utc(
    value: object,
    zone: tzinfo | None,
    day_first: bool | None = None,
    default: time | None = _END_OF_DAY,
) -> datetime:
    """A time that is text or one of TOML's dates, in UTC.

    `day_first` settles a date like 03/11/2027. A day alone is at the `default` time, if one is set.
    """
    text = " ".join(str(value).replace("\N{MINUS SIGN}", "-").split())[:80]
    try:
        moment = value if isinstance(value, date) else _parsed(text, zone, day_first)
    except (ValueError, OverflowError):
        raise UserError(f"{text!r} is not one clear time: {_REMEDY}") from None
    if not isinstance(moment, datetime):
        if default is None:
            raise UserError(f"{text} has no time of day: {_REMEDY}")
        moment = datetime.combine(moment, default)
    if not 1970 <= moment.year <= 3000:
        raise UserError(f"{text} is not in this era: {_REMEDY}")
    if moment.tzinfo is None and zone is None:
        raise NoZone(f"{text} is in no time zone: set time_zone under [late] in {SETTINGS}.")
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
