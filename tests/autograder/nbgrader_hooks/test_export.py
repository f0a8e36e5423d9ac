from tests.forking import run_forked


def test_nbgrader_exports_the_same_table(desk):
    desk.perfect("007")
    desk.record("=cmd", cause="=HYPERLINK(1).pdf is a PDF.")
    assert run_forked("nbgrader", ["export", "--to", "theirs.csv"]).returncode == 0
    row = desk.marks()["'=cmd"]
    assert (row["auto_score"], row["note"][:2]) == ("", "'=")
    assert (desk.root / "theirs.csv").read_bytes() == (desk.root / "out.csv").read_bytes()
