import getpass

from tests.forking import run_forked
from tests.small_source import info


def test_nbgraders_exchange_works_on_our_course(desk, mva, work, tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "nbgrader_config.py").write_text(
        "c.CourseDirectory.course_id = 'mvalib'\n"
        f"c.Exchange.root = {str(desk.root / 'exchange')!r}\n"
        f"c.Exchange.cache = {str(home / 'cache')!r}\n"
    )

    def nbgrader(command, cwd):
        done = run_forked("nbgrader", [command, "lab1"], cwd)
        assert done.returncode == 0, done.stderr

    desk.settings(due="lab1 = 2001-01-01T00:00:00Z", late="percent_per_day = 1")
    nbgrader("release_assignment", desk.root)
    nbgrader("fetch_assignment", home)
    assert (home / "lab1/lab1.ipynb").read_bytes() == info("lab1").notebook
    work.save(home / "lab1")
    nbgrader("submit", home)
    nbgrader("collect", desk.root)
    mva("grade", "lab1", cwd=desk.root)
    row = desk.marks()[getpass.getuser()]
    assert (row["status"], row["auto_score"], row["mark"]) == ("graded", row["auto_max"], "0")
    nbgrader("release_feedback", desk.root)
    nbgrader("fetch_feedback", home)
    (page,) = home.glob("lab1/feedback/*/lab1.html")
    assert "days late" in page.read_text(encoding="utf-8")
