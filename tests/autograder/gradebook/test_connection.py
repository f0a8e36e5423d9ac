"""A course finds its own gradebook, and never makes another by mistake."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from nbgrader.api import get_alembic_version

from autograder.course.creation import create
from autograder.model.course import Course
from tests.autograder.desk import Desk
from tests.forking import run_forked
from tests.small_source import SOURCE


def configure(desk, url):
    with (desk.root / "nbgrader_config.py").open("a") as config:
        config.write(f"c.CourseDirectory.db_url = {url!r}\n")


@pytest.mark.parametrize("name", ["why? 100%", "ml%20course #é"])
def test_a_course_may_have_any_path(tmp_path, monkeypatch, name):
    desk = Desk(create(tmp_path / name, SOURCE))
    monkeypatch.chdir(desk.root)
    desk.perfect("ada")
    assert desk.marks()["ada"]["mark"] == "3"
    assert "ada" in run_forked("nbgrader", ["db", "student", "list"], desk.root).stdout
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "is empty: restore"), (b"x" * 200, "not a database")]
)
def test_a_spoilt_gradebook_is_named_and_left_alone(desk, content, cause):
    (desk.root / "gradebook.db").write_bytes(content)
    for command in (["export"], ["course", ".", "--update"]):
        assert cause in desk.refusal(*command)
    assert (desk.root / "gradebook.db").read_bytes() == content


@pytest.mark.parametrize("content", ["", " \n", "\0" * 65])
def test_an_empty_secret_is_refused(desk, work, content):
    work.save(desk.course.folder("submitted", "ada", "lab1"))
    (desk.root / "mva.secret").write_text(content)
    assert "mva.secret is empty" in desk.refusal("grade", "lab1")


@pytest.mark.parametrize("relative", [True, False])
def test_db_url_is_followed(desk, relative):
    desk.perfect("ada")
    path = desk.root.parent / "grades.db"
    configure(desk, "sqlite:///../grades.db" if relative else f"sqlite:///{path}")
    assert "move that file there" in desk.refusal("export") and not path.exists()
    shutil.move(desk.root / "gradebook.db", path)
    Desk(Course(desk.root)).perfect("bo")
    desk.run("course", ".", "--update")
    assert [row["mark"] for row in desk.marks().values()] == ["3", "3"]
    assert not (desk.root / "gradebook.db").exists() and list(desk.root.glob("backups/*/*.db"))


def test_a_new_gradebook_has_nbgraders_schema_version(pristine):
    with closing(sqlite3.connect(pristine.gradebook_file)) as database:
        assert list(database.execute("SELECT * FROM alembic_version")) == [(get_alembic_version(),)]


def test_a_database_server_is_refused(desk):
    configure(desk, "postgresql:///grades")
    assert "not a SQLite file" in desk.refusal("export")
