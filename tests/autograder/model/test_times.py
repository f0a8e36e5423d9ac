from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.model.times import days_begun, to_utc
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
    ],
)
def test_times_are_read_in_the_course_zone(text):
    assert to_utc(text, PARIS) == datetime(2027, 10, 15, 21, 52)


@pytest.mark.parametrize(
    "text", ["01/02/2027 10:00", "Friday", "23:59", "soon", "2027-10-15 10:00 CST"]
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
