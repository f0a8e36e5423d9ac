from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from autograder.model.times import to_utc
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
