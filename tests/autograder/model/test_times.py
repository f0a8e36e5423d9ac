from datetime import date, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.model.submission import read_timestamp
from autograder.model.times import days_begun, shown, to_utc
from mvalib.errors import UserError

PARIS = ZoneInfo("Europe/Paris")


@pytest.mark.parametrize(
    "text",
    [
        "Friday, 15 October 2027, 11:52 PM",
        "vendredi 15 octobre 2027, 23:52",
        "2027-10-15 23:52",
        "2027-10-15T21:52:00Z",
        "2027-10-15 21:52:00.000000 UTC",
        "2027-10-15 17:52 -0400",
        "15/10/2027 23:52",
        "Freitag, 15. Oktober 2027, 23:52",
        "2027/10/15 11:52:00 PM GMT+2",
        "2027/10/15 5:52:00 PM UTC-4",
        "2027-10-16 03:22 GMT +05:30",
        "10/15/2027 23:52",
        "10/15/27 11:52 p.m.",
        "15 oct. 2027 à 23h52",
        "15. Okt 2027 um 23:52 Uhr",
        "Oct 15, 2027 at 11:52pm",
        "Fri Oct 15 23:52:00 CEST 2027",
        "2027-10-15 17:52 EDT",
        "20271015T2352",
        "2027-10-15 14:52:00.000000 America/Los_Angeles",  # as in nbgrader's own example
        "2027-10-16 06:52 Japan",
        "2027-10-15 17:52 US/Eastern",
    ],
)
def test_times_are_read_in_the_course_zone(text):
    assert to_utc(text, PARIS) == datetime(2027, 10, 15, 21, 52)


@pytest.mark.parametrize(
    "text",
    [
        *("Friday", "23:59", "soon", "15 October 23:59", "27-10-15 10:00", "2027-10-15 24:00"),
        *("2027-10-15 23.59", "2027-10-15 23-59", "2027-10-15-23-52-11", "2027-10-15+02:00"),
        *("2027-10-15 10:00 XYZ", "2027-10-15 10:00 +99", "2027-10-15 10:00 Europe/Pariss"),
    ],
)
def test_a_time_is_never_guessed(text):
    with pytest.raises(UserError, match="not one clear time"):
        to_utc(text, PARIS)


@given(
    st.dates(date(2027, 3, 20), date(2027, 3, 30))
    | st.dates(date(2027, 10, 24), date(2027, 11, 1)),
    st.integers(0, 5),
)
def test_a_day_of_lateness_ends_at_the_hour_of_the_deadline(day, days):
    due = datetime.combine(day, time(23, 59))
    start, end = to_utc(due, PARIS), to_utc(due + timedelta(days), PARIS)
    assert days_begun(start, end, PARIS) == days
    assert days_begun(start, end + timedelta(minutes=1), PARIS) == days + 1


def test_a_date_with_dots_begins_with_its_day_and_one_with_slashes_may_not():
    assert to_utc("03.11.2027 10:00", PARIS) == datetime(2027, 11, 3, 9)
    assert to_utc("03/11/2027 10:00", PARIS, day_first=False) == datetime(2027, 3, 11, 9)
    with pytest.raises(UserError, match="could be 11 March or 03 November"):
        to_utc("03/11/2027 10:00", PARIS)


@given(
    st.datetimes(datetime(2020, 1, 1), datetime(2035, 1, 1)),
    st.sampled_from(["Europe/Paris", "America/Chicago", "Asia/Kolkata", "America/Sao_Paulo"]),
    st.integers(-48, 56),
)
def test_what_we_show_and_what_programs_write_is_read_back(moment, name, quarters):
    minute, zone = moment.replace(second=0, microsecond=0), ZoneInfo(name)
    assert to_utc(shown(moment, zone), zone) == minute
    offset = timedelta(minutes=15 * quarters)
    assert to_utc(moment.replace(tzinfo=timezone(offset)).isoformat(), None) == moment - offset


@pytest.mark.parametrize(
    "text", ["2027-11-03 09:00", "03.11.2027 10:00 CET", "2027-11-03 11:00 GMT+2"]
)
def test_a_timestamp_is_read_like_any_other_time(text):
    assert read_timestamp(text.encode("utf-8-sig")) == datetime(2027, 11, 3, 9)


@pytest.mark.parametrize("text", ["03/11/2027 10:00", "23:59"])
def test_a_timestamp_is_never_guessed(text):
    with pytest.raises(UserError, match="In timestamp.txt"):
        read_timestamp(text.encode())
