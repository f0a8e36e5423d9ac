import json
import zipfile
from datetime import timedelta

from tests.autograder.desk import DUE, DUE_IN_UTC, LATE


def test_feedback_goes_back_under_the_names_that_platforms_read(desk):
    desk.collect({"Zoé Müller_11_assignsubmission_file/lab1.ipynb": "z"})
    desk.collect({"byronada_LATE_5_70_tools.py": "", "byronada_LATE_5_71_lab1-1.ipynb": "a"})
    desk.settings(DUE, LATE)
    for student in ("zoe-muller", "5", "bob"):
        desk.perfect(student, time=DUE_IN_UTC + timedelta(hours=1))
    desk.run("export", "--format", "feedback", "--assignment", "lab1")
    with zipfile.ZipFile("feedback.zip") as archive:
        canvas, plain, moodle = archive.namelist()
        assert moodle == "Zoé Müller_11_assignsubmission_file_lab1-feedback.html"
        assert (canvas, plain) == ("byronada_5_71_lab1-1.ipynb", "bob/lab1-feedback.html")
        assert "1 day late, which costs 10%" in archive.read(moodle).decode()
        (cell,) = json.loads(archive.read(canvas))["cells"]
        assert "Feedback on lab1" in "".join(cell["outputs"][0]["data"]["text/html"])
