import pytest

from tests.autograder.desk import DUE, LATE


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"weights": "lab4 = 3"}, "no setting 'lab4'"),
        ({"weights": 'lab1 = "3"'}, "give a number"),
        ({"weights": "lab1 = nan"}, "give a number"),
        ({"weights": ""}, "nothing counts"),
        ({"late": "percent_per_days = 10"}, "no setting"),
        ({"late": "percent_per_day = 101"}, "from 0 to 100"),
        ({"late": 'time_zone = "Paris"'}, "no time zone"),
        ({"due": DUE}, "set time_zone"),
        ({"due": "lab1 = 23:59:00", "late": LATE}, "not one clear time"),
    ],
)
def test_bad_settings_are_named(desk, settings, cause):
    desk.settings(**settings)
    assert cause in desk.refusal("export")
