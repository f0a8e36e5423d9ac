import pytest

from autograder.model.settings import Settings
from mvalib.errors import UserError
from tests.autograder.desk import DUE, LATE


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"weights": "lab4 = 3"}, "notebooks in source/lab4/"),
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


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[Due]\nlab1 = 2027-10-15", "no setting 'Due'"),
        ("[deadlines]\nlab1 = 2027-10-15", "no setting 'deadlines'"),
        ("[due]\nLab1 = 2027-10-15", "'Lab1', which is none of its assignments: lab1"),
        ("[due]\npercent_per_day = 10", "[due] names 'percent_per_day'"),
        ("[[due]]\nlab1 = 2027-10-15", "must be a table"),
        ("[late]\npercent = 10", "no setting 'percent'"),
        ("[grading]\npartial = true", "no setting 'partial'"),
        ("[grading]\npartial_credit = 'no'", "true or false"),
    ],
)
def test_a_misspelled_table_or_key_is_an_error(desk, text, cause):
    desk.settings()
    head = (desk.root / "mva.toml").read_text().partition("[due]")[0]
    (desk.root / "mva.toml").write_text(head + text)
    assert cause in desk.refusal("export")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("# Réglages\n".encode("cp1252"), "is not UTF-8 text"),
        ("[late]\ntime_zone =\xa0'UTC'\n".encode(), r"time_zone =\\xa0'UTC'"),
        (b"[weights]\nlab1 = 2,5\nlab2 = 1\n", "Mend 'lab1 = 2,5'"),
        (b"[weights", r"Mend '\[weights'"),
    ],
)
def test_a_line_that_is_not_toml_is_quoted(tmp_path, content, cause):
    (tmp_path / "mva.toml").write_bytes(content)
    with pytest.raises(UserError, match=cause):
        Settings.read(tmp_path)
