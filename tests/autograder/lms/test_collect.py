import unicodedata

import pytest

from autograder.lms import store

ROSTER = """id,first name,last name,email
007,Zoé,Müller,zoe@school.test
020,Anna,Smith,anna1@school.test
021,Anna,Smith,anna2@school.test
030,Seán,O'Brien,sean@school.test
"""
ANNAS = {
    "Anna Smith_12_assignsubmission_file/lab1.ipynb": "first",
    "Anna Smith_13_assignsubmission_file/lab1.ipynb": "second",
}
ZOE = "Zoé Müller_11_assignsubmission_file"
PARIS = 'time_zone = "Europe/Paris"'


@pytest.mark.parametrize(
    "name",
    [
        f"{ZOE}/lab1.ipynb",
        f"{ZOE}_/lab1.ipynb",
        f"{ZOE}_lab1.ipynb",
        f"ML-Lab 1-55/{ZOE}/my work/lab1.ipynb",
        f"{ZOE}\\lab1.ipynb",
        unicodedata.normalize("NFD", f"{ZOE}/lab1.ipynb"),
        "MULLER Zoe_11_assignsubmission_file/lab1.ipynb",
        "müllerzoé_501_9001_lab1.ipynb",
        "mullerzoe_LATE_501_9001_lab1.ipynb",
        "submissions/mullerzoe_501_9001_lab1.ipynb",
        "007/lab1.ipynb",
        "submitted/007/lab1/lab1.ipynb",
        "Zoé Müller/lab1.ipynb",
        "zoe@school.test.ipynb",
        "lab1_007.ipynb",
    ],
)
def test_each_layout_lands_on_the_right_student(desk, name):
    desk.roster(ROSTER)
    desk.collect({name: "work", f"__MACOSX/._{name}": "litter"})
    assert desk.files() == {"007/lab1/lab1.ipynb": b"work"}


def test_names_in_utf8_are_read_even_if_the_zip_does_not_say_so(desk):
    desk.roster(ROSTER)
    content = desk.zipped({"mXXllerzoe_501_9001_lab1.ipynb": "work"}).replace(b"XX", "ü".encode())
    desk.run("collect", "lab1", desk.write("canvas.zip", content))
    assert desk.files() == {"007/lab1/lab1.ipynb": b"work"}


def test_zips_within_zips_are_opened(desk):
    desk.roster(ROSTER)
    theirs = desk.zipped({"work/again.zip": desk.zipped({"lab1.ipynb": "work", "tools.py": "x"})})
    download = {f"{ZOE}/all.zip": theirs, "Seán OBrien_14_assignsubmission_file/a.zip": "cut"}
    desk.collect({"forwarded.zip": desk.zipped(download)})
    assert desk.files() == {
        "007/lab1/lab1.ipynb": b"work",
        "007/lab1/tools.py": b"x",
        "030/lab1/a.zip": b"cut",
    }


def test_namesakes_are_never_guessed(desk):
    desk.roster(ROSTER)
    said = desk.collect(ANNAS | {f"{ZOE}/lab1.ipynb": "z", "notes.txt": "n"})
    assert "Anna Smith (12): it could be 020 or 021" in said and "notes.txt" in said
    assert desk.files().keys() == {"007/lab1/lab1.ipynb"}
    assert sorted(desk.files("unplaced").values()) == [b"first", b"n", b"second"]

    desk.collect(ANNAS, "--assign", "12=021", "--assign", "13=anna1@school.test")
    assert "2 unchanged" in desk.collect(ANNAS)  # it is remembered
    assert desk.files()["021/lab1/lab1.ipynb"] == b"first"


def test_the_worksheet_tells_namesakes_apart_and_gives_times(desk):
    desk.settings(late=PARIS)
    desk.roster(ROSTER)
    sheet = desk.worksheet(
        (12, "Anna Smith", "Anna2@school.test", "Friday, 15 October 2027, 11:52 PM"),
        (13, "Anna Smith", "anna1@school.test", "Wednesday, 15 December 2027, 9:00 AM"),
        (15, "Late Comer", "late@school.test", "-"),
    )
    assert "1 joined the class: late" in desk.collect(ANNAS, "--sheet", sheet)
    assert desk.files() == {
        "021/lab1/lab1.ipynb": b"first",
        "021/lab1/timestamp.txt": b"2027-10-15 21:52:00.000000 UTC",
        "020/lab1/lab1.ipynb": b"second",
        "020/lab1/timestamp.txt": b"2027-12-15 08:00:00.000000 UTC",
    }
    assert "another assignment" in desk.collect({f"{ZOE}/a": "z"}, "--sheet", sheet, code=1)


def test_without_a_roster_a_student_keeps_one_id_all_term(desk):
    desk.collect(ANNAS | {f"{ZOE}/lab1.ipynb": "z", "李 明_14_assignsubmission_file/a.ipynb": "l"})
    later = {  # Moodle numbers its participants anew in each assignment
        "Zoé Müller_12_assignsubmission_file/lab2.ipynb": "z2",
        "李 明_11_assignsubmission_file/a.ipynb": "l2",
        "Anna Smith_77_assignsubmission_file/lab2.ipynb": "which",
    }
    assert "anna-smith or anna-smith-2" in desk.collect(later, assignment="lab2")
    assert desk.files() == {
        "anna-smith/lab1/lab1.ipynb": b"first",
        "anna-smith-2/lab1/lab1.ipynb": b"second",
        "zoe-muller/lab1/lab1.ipynb": b"z",
        "zoe-muller/lab2/lab2.ipynb": b"z2",
        "student/lab1/a.ipynb": b"l",
        "student/lab2/a.ipynb": b"l2",
    }


def test_a_namesake_in_a_later_download_replaces_nobody(desk):
    for name, content in ANNAS.items():
        desk.collect({name: content})
    assert sorted(desk.files().values()) == [b"first", b"second"]


def test_canvas_ids_tell_namesakes_apart(desk):
    desk.roster('Student,ID,SIS User ID,Section\n"Ng, Al",5,01,A\n"Ng, Al",6,02,A\n"Li, Bo",7,03,A')
    names = ["ngal_6_70_lab1-1.ipynb", "ngal_6_71_2_3_x.py", "ngal_LATE_5_72_a.ipynb"]
    said = desk.collect(dict.fromkeys([*names, "libo_7_text.html", "libo_8_73_b.ipynb"], "x"))
    assert "libo (8): nobody in the roster" in said
    assert desk.files().keys() == {
        "02/lab1/lab1-1.ipynb",
        "02/lab1/2_3_x.py",
        "01/lab1/a.ipynb",
        "03/lab1/text.html",
    }


def test_a_replaced_submission_is_kept_and_an_older_one_does_not_win(desk):
    desk.settings(late=PARIS)

    def hand_in(content, day):
        sheet = desk.worksheet((11, "Zoé Müller", "zoe@school.test", f"2027-10-{day} 12:00"))
        return desk.collect({f"{ZOE}/{content}.ipynb": content}, "--sheet", sheet)

    assert "1 new" in hand_in("one", 11)
    assert "1 replaced" in hand_in("two", 13)
    assert "1 older" in hand_in("stale", 12)
    assert "1 unchanged" in desk.collect({f"{ZOE}/two.ipynb": "two"})
    assert desk.files() == {
        "zoe/lab1/two.ipynb": b"two",
        "zoe/lab1/timestamp.txt": b"2027-10-13 10:00:00.000000 UTC",
    }
    assert {b"one", b"stale"} <= set(desk.files("replaced").values())


def test_a_student_cannot_date_their_own_work(desk):
    desk.collect({f"{ZOE}/lab1.ipynb": "z", f"{ZOE}/timestamp.txt": "2020-01-01 00:00:00 UTC"})
    assert "zoe-muller/lab1/timestamp.txt" not in desk.files()


def test_no_entry_leaves_the_course(desk):
    outside = desk.root.parent / "escaped"
    names = ["../escaped", f"{ZOE}/../../../../escaped", str(outside), "..\\..\\escaped"]
    bad = dict.fromkeys(names, "bad")
    odd = {f"{ZOE}/a\x1b[2J{'é' * 300}.py": "long", f"{ZOE}/b": "file", f"{ZOE}/b/c": "folder"}
    said = desk.collect(bad | odd | {f"{ZOE}/inner.zip": desk.zipped(bad | {"ok.py": "ok"})})
    assert said.count("escaped") == 8 and "leads out of the folder" in said and "\x1b" not in said
    assert not list(desk.root.parent.rglob("escaped"))
    assert sorted(desk.files().values()) == [b"file", b"folder", b"long", b"ok"]


def test_a_folder_is_collected_without_following_links(desk):
    folder = desk.write("inbox/ada/lab1.ipynb", "a").parent.parent
    desk.write("inbox/bob.ipynb", "b")
    (folder / "ada" / "link.txt").symlink_to(desk.root / "mva.secret")
    assert "link.txt: it is not a plain file" in desk.run("collect", "lab1", folder)
    assert desk.files() == {"ada/lab1/lab1.ipynb": b"a", "bob/lab1/lab1.ipynb": b"b"}


def test_over_the_limit_nothing_is_collected(desk):
    files = {"ada/lab1.ipynb": "a", "bob/a.zip": desk.zipped({"zeros.txt": bytes(2_000_000)})}
    assert "over 0.001 GB" in desk.collect(files, "--limit", 0.001, code=1)
    assert desk.files() == {} and desk.table() == []


def test_a_damaged_entry_needs_review_and_spares_the_rest(desk):
    content = bytearray(desk.zipped({"ada/lab1.ipynb": "a" * 99, "bob/lab1.ipynb": "b"}))
    content[30 + len("ada/lab1.ipynb") + 2] ^= 0xFF
    assert "it is damaged" in desk.run("collect", "lab1", desk.write("a.zip", bytes(content)))
    assert desk.files() == {"bob/lab1/lab1.ipynb": b"b"}
    assert desk.marks()["ada"]["status"] == "needs_review"


def test_what_is_no_download_is_refused(desk):
    assert "not a whole zip" in desk.refusal("collect", "lab1", desk.write("a.zip", "PK"))
    assert "No such file" in desk.refusal("collect", "lab1", "absent.zip")
    assert "holds the course" in desk.refusal("collect", "lab1", "..")
    assert "nothing named after a student" in desk.collect({"lab1.ipynb": "x"}, code=1)
    assert "anonymous" in desk.collect({"Participant_5_assignsubmission_file/a": "x"}, code=1)
    assert "anonymous" in desk.collect({"LATE_anon_aB3x9_77_lab1.ipynb": "x"}, code=1)


def test_a_wrong_placement_is_undone_with_its_grades(desk):
    desk.roster(ROSTER)
    download = dict([next(iter(ANNAS.items()))])
    desk.collect(download, "--assign", "12=020")
    desk.record("020")
    assert "taken from 020" in desk.collect(download, "--assign", "12=021")
    assert desk.files() == {"021/lab1/lab1.ipynb": b"first"}
    assert desk.marks()["020"]["status"] == "missing"


def test_a_worksheet_without_addresses_still_gives_times(desk):
    desk.settings(late=PARIS)
    desk.roster(ROSTER)
    sheet = desk.worksheet((12, "Anna Smith", "", "2027-10-15 12:00"), (13, "Anna Smith", "", "-"))
    desk.collect(ANNAS, "--sheet", sheet, "--assign", "12=021")
    assert desk.files()["020/lab1/lab1.ipynb"] == b"second"
    assert desk.files()["021/lab1/timestamp.txt"].startswith(b"2027-10-15 10:00")


def test_a_students_own_file_name_is_not_taken_for_canvas(desk):
    desk.collect({"ada/lab_2027_10_v1.ipynb": "a", "bob/lab_2027_10_v2.ipynb": "b"})
    assert desk.files().keys() == {"ada/lab1/lab_2027_10_v1.ipynb", "bob/lab1/lab_2027_10_v2.ipynb"}


def test_a_data_set_does_not_crowd_out_the_notebook(desk, monkeypatch):
    monkeypatch.setattr(store, "_MOST_KEPT", 20)
    theirs = {f"labels/{n}.txt": "0" for n in range(2_500)} | {"lab1.ipynb": "work" * 9}
    said = desk.collect({f"{ZOE}/all.zip": desk.zipped(theirs)})
    assert desk.files()["zoe-muller/lab1/lab1.ipynb"] == b"work" * 9 and len(desk.files()) == 20
    assert "and 2,471 more: a student may have" in said and len(said.splitlines()) < 9


def test_a_zip_with_a_password_is_kept_and_the_grader_says_why(desk, marked):
    locked = bytearray(desk.zipped({"lab1.ipynb": "work"}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    desk.collect({f"{ZOE}/work.zip": bytes(locked)})
    assert desk.files() == {"zoe-muller/lab1/work.zip": locked}
    assert "lab1.ipynb (it has a password)" in marked({"work.zip": bytes(locked)}).record.cause


def test_a_download_with_a_damaged_name_is_refused(desk):
    content = desk.zipped({"é/lab1.ipynb": "a"}).replace("é".encode(), b"\xff\xfe")
    assert "not a whole zip" in desk.refusal("collect", "lab1", desk.write("a.zip", content))
