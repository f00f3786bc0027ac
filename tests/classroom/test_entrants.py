"""From what a class handed in to its entrants."""

import errno
import io
import shutil
import zipfile
from pathlib import Path

import pytest
from external_bots import posix_only
from support import ROOT

from thirtyone.classroom.entrants import find_entrants, one_entrant
from thirtyone.engine import SetupError

BOT = "class Bot:\n    def choose(self, view):\n        return 1\n"
OTHER = BOT.replace("Bot", "Other")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def write(folder, files):
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return folder


def outcome(entrant):
    return (
        entrant.problem.removeprefix("could not be entered: ") if entrant.problem else entrant.files
    )


CANVAS = {
    "adams_1001_501_bot.py": BOT,
    "baker_LATE_1002_502_bot-1.py": f"import helpers\n{BOT}",
    "baker_LATE_1002_503_helpers-1.py": "",
    "davis_1004_504_bot.zip": zipped({"hw3/mine.py": BOT, "__MACOSX/hw3/._mine.py": BOT}),
    "evans_1005_505_bot.py.txt": BOT,
    "fox_1006_506_bot.c": "",
    "fox_1007_text.html": "",
}
IN_CANVAS = {
    "adams": ("bot.py",),
    "baker": ("bot.py",),
    "davis": ("mine.py",),
    "evans": ("bot.py",),
    "fox (1006)": "bot.c is a C file, and a bot is a Python file, ending in .py",
    "fox (1007)": "there is no Python file, only text.html",
}
MOODLE = {
    "Zoë Adams_1_assignsubmission_file_/my_bot.py": BOT,
    "Zoë Adams_1_assignsubmission_onlinetext_/onlinetext.html": "",
    "Davis_4_assignsubmission_file/hw3/bot.py": BOT,
    "Evans_5_assignsubmission_file_hw3.zip": zipped({"player.py": BOT}),
    "Fox_6_assignsubmission_file_/first.py": BOT,
    "Fox_6_assignsubmission_file_/second.py": OTHER,
}
IN_MOODLE = {
    "Davis": ("bot.py",),
    "Evans": ("player.py",),
    "Fox": "two files could be the bot, first.py and second.py; call the right one bot.py",
    "Zoë Adams": ("my_bot.py",),
}
PLAIN = {
    **dict.fromkeys(("KIM.PY", "._KIM.PY", "J. Doe/bot.py", "lee.py.txt", "__MACOSX/a.py"), BOT),
    **dict.fromkeys(("lee.pdf", "Thumbs.db", "tools.py", "max.ipynb"), ""),
    "hw_3_4711_jo.py": BOT,
    "ann.py": f"import tools, KIM\n{BOT}",
}
IN_PLAIN = {
    "J. Doe": ("bot.py",),
    "KIM": ("KIM.py",),
    "ann": ("ann.py",),
    "hw_3_4711_jo": ("hw_3_4711_jo.py",),
    "lee": ("lee.py",),
    "max": "max.ipynb is a notebook, and a bot is a Python file, ending in .py",
}


@pytest.mark.parametrize("form", ["folder", "zip", "zip of the folder"])
@pytest.mark.parametrize(
    ("files", "expected"), [(CANVAS, IN_CANVAS), (MOODLE, IN_MOODLE), (PLAIN, IN_PLAIN)]
)
def test_each_student_is_one_entrant(tmp_path, files, expected, form):
    path = write(tmp_path / "class", files)
    if form != "folder":
        path, top = tmp_path / "class.zip", "" if form == "zip" else "class/"
        path.write_bytes(zipped({top + name: each for name, each in files.items()}))
    entrants = find_entrants(path, tmp_path / "scratch")
    assert {each.name: outcome(each) for each in entrants} == expected


def test_one_file_of_a_download_brings_the_rest_of_that_students(tmp_path):
    folder = write(tmp_path / "class", CANVAS | PLAIN)
    for name, files in (("baker_LATE_1002_502_bot-1.py", "helpers.py"), ("ann.py", "tools.py")):
        one_entrant(folder / name, tmp_path / name)
        assert (tmp_path / name / "0" / files).exists()


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"bot.py": BOT, "old.py": OTHER, "old/bot.py": OTHER}, ("bot.py", "old.py")),
        ({"new.py": OTHER, "old/bot.py": BOT}, "two files could be the bot, new.py and old/bot.py"),
        ({"bot.py": "from a import Bot", "a.py": "Bot = make()"}, ("bot.py",)),
        ({"mine.py": f"{BOT}weights = '{'0' * 2**20}'", "a.py": ""}, ("mine.py",)),
        ({"mine.py": BOT, "test.py": f"import mine\n{OTHER}"}, "two files could be the bot"),
        ({"mine.py": BOT, "mine.zip": zipped({"mine.py": BOT})}, ("mine.py",)),
        ({"mine.py": f"{BOT}def (", "tools.py": ""}, ("mine.py",)),
        ({"mine.py": f"{BOT}open('w.npy')", "w.npy": "", "bad.zip": ""}, ("mine.py",)),
        ({"mine.py": BOT, "venv/lib/x.py": OTHER, ".git/y.py": OTHER}, ("mine.py",)),
        ({"a.zip": zipped({"b.zip": zipped({"hw\\mine.py": BOT})})}, ("mine.py",)),
        ({"a.py": "", "b.py": ""}, "there is no class with a method choose(view) in a.py and b.py"),
        ({".DS_Store": ""}, "no file was handed in"),
        ({"a.zip": zipped({"bot.py": BOT})[:40]}, "a.zip is no zip, or is damaged"),
        ({"a.zip": zipped({"bot.py": BOT}, zipfile.ZIP_BZIP2)}, "a.zip is compressed by another"),
        ({"a.zip": zipped({str(n): "" for n in range(2001)})}, "a.zip holds more than 2,000 files"),
    ],
)
def test_the_bot_is_found_among_a_students_files_and_never_guessed(tmp_path, files, expected):
    found = outcome(one_entrant(write(tmp_path / "ann", files), tmp_path / "scratch"))
    assert found == expected or found.startswith(expected)


def test_a_zip_that_is_too_large_is_not_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "ann.zip", "w") as archive:
        archive.writestr("bot.py", BOT)
        archive.infolist()[0].file_size = 2001 * 2**20
    assert "more than 200 MB" in one_entrant(tmp_path / "ann.zip", tmp_path / "one").problem
    with pytest.raises(SetupError, match="holds more than 2,000 MB"):
        find_entrants(tmp_path / "ann.zip", tmp_path / "scratch")
    assert not list(tmp_path.rglob("bot.py"))


def test_nothing_is_written_outside_the_scratch_folder(tmp_path):
    escapes = ("../../../a.py", "..\\..\\..\\b.py", f"{tmp_path}/c.py")
    files = {"ann.zip": zipped(dict.fromkeys(escapes, BOT)), "Bo_1_assignsubmission_file_../x": ""}
    folder = write(tmp_path / "class", files)
    before = set(tmp_path.rglob("*"))
    find_entrants(folder, tmp_path / "scratch")
    written = {path for path in set(tmp_path.rglob("*")) - before if path.is_file()}
    assert len(written) == 5
    assert {path.relative_to(tmp_path / "scratch").parts[0] for path in written} == {"0", "1"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_python_runs_however_notepad_saved_it(tmp_path, encoding):
    source = f"name = 'José'\n{BOT}".replace("\n", "\r\n")
    folder = write(tmp_path / "ann", {"bot.py.txt": source.encode(encoding)})
    names = {}
    exec(Path(one_entrant(folder, tmp_path / "scratch").kind).read_bytes(), names)
    assert names["name"] == "José"


CLASSES = ROOT / "tests/data/classes"
THREE = {"Alice Adams": "bot.py", "Bob Baker": "bot.py", "Carol Clark": "bot.py"}


@pytest.mark.parametrize("form", ["folder", "zip"])
@pytest.mark.parametrize(
    ("site", "expected", "ids"),
    [
        ("brightspace", THREE, "101 102 103"),
        ("gradescope", THREE | {"Carol Clark": "player.py"}, "1001 1002 1003"),
        (
            "blackboard",
            THREE | {"Bob Baker": "my_bot.py", "Carol Clark": "no file was handed in"},
            "aadams bbaker cclark",
        ),
        ("canvas-anonymous", {f"anon 100{n}": "bot.py" for n in "123"}, "1001 1002 1003"),
    ],
)
def test_each_course_sites_download(tmp_path, site, expected, ids, form):
    path = CLASSES / site
    if form == "zip":
        path = Path(shutil.make_archive(tmp_path / "class", "zip", CLASSES, site))
    entrants = find_entrants(path, tmp_path / "scratch")
    assert {each.name: "".join(outcome(each)) for each in entrants} == expected
    assert [each.id for each in entrants] == ids.split()


def files_of(entrant):
    return {path.name: path.read_text() for path in entrant.folder.rglob("*.*")}


def test_canvas_suffixes_go_and_a_students_own_stay(tmp_path):
    _, late, resent = find_entrants(CLASSES / "canvas-anonymous", tmp_path)
    assert (set(files_of(late)), late.late) == ({"bot.py", "weights-2.json"}, True)
    assert (set(files_of(resent)), resent.late) == ({"bot.py", "helpers.py"}, False)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("hal_1008_999_{}", "hal_LATE_1008_5020_bot-1.py"),
        ("hal_1008_999_{}", "hal_1008_5020_bot-1.py"),
        ("hal_1008_999_{}", "hal_LATE_1008_5020_new.py"),
        ("1-9 - Hal - Mar 2, 2026 915 AM - {}", "1-9 - Hal - Mar 2, 2026 115 PM - new.py"),
        ("1-9 - Hal - Mar 2, 2026 1215 AM/{}", "1-9 - Hal - Mar 2, 2026 115 AM/bot.py"),
        ("1-9 - Hal - 28 February, 2026 915 PM/{}", "1-9 - Hal - 1 April, 2026 115 AM/new.py"),
        ("A_hal_attempt_2026-03-02-10-15-00_{}", "A_hal_attempt_2026-03-03-09-00-00_new.py"),
    ],
)
def test_the_latest_bot_counts_and_keeps_its_earlier_helpers(tmp_path, earlier, later):
    files = {earlier.format("bot.py"): BOT, earlier.format("tools.py"): "n = 1", later: OTHER}
    _, hal = sorted(
        find_entrants(write(tmp_path / "class", files), tmp_path / "scratch", ["easy"]),
        key=lambda each: each.resubmitted,
    )
    assert sorted(files_of(hal).values()) == [OTHER, "n = 1"]


@pytest.mark.parametrize(
    ("name", "page", "language", "given"),
    [
        ("Søren Conceição", "cp850", "en_US.UTF-8", None),
        ("Анна", "cp866", "ru_RU.UTF-8", None),
        ("山田太郎", "cp932", "en_US.UTF-8", "cp932"),
        ("李明", "utf-8", "C", None),
    ],
)
def test_names_in_a_zip_from_windows_or_macos(tmp_path, monkeypatch, name, page, language, given):
    monkeypatch.setenv("LANG", language)
    blank = "x" * len(name.encode(page))
    data = zipped({f"{blank}/bot.py": BOT}).replace(blank.encode(), name.encode(page))
    path = write(tmp_path, {"class.zip": data}) / "class.zip"
    entrants = find_entrants(path, tmp_path / "scratch", ["easy"], encoding=given)
    assert {each.name for each in entrants} == {name, "easy"}


def test_each_member_of_a_gradescope_team_has_a_row(tmp_path):
    names = "s_1:\n  :submitters:\n  - {':name': Al, ':sid': '007'}\n  - {':name': Bo}\n"
    folder = write(tmp_path / "class", {"submission_metadata.yml": names, "s_1/bot.py": BOT})
    entrants = find_entrants(folder, tmp_path / "scratch")
    assert [(each.name, each.id) for each in entrants] == [("Al", "007"), ("Bo", "s_1")]
    write(folder, {"submission_metadata.yml": "[1"})
    with pytest.raises(SetupError, match="not as Gradescope writes it"):
        find_entrants(folder, tmp_path / "again")


@pytest.mark.parametrize("name", ["ann.py", "ann.zip"])
def test_a_full_disk_stops_everything_and_is_no_students_fault(tmp_path, monkeypatch, name):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write(tmp_path / "class", {name: zipped({"bot.py": BOT})})
    monkeypatch.setattr(shutil, "copyfile" if name == "ann.py" else "copyfileobj", full)
    with pytest.raises(SetupError, match=r"cannot copy .*: No space"):
        find_entrants(tmp_path / "class", tmp_path / "scratch", ["easy"])


@posix_only
@pytest.mark.parametrize("student", ["ann", "Ann_1_assignsubmission_file_"])
def test_a_link_in_a_students_folder_brings_in_nothing(tmp_path, student):
    write(tmp_path, {f"class/{student}/bot.py": BOT, "marks/all.csv": ""})
    (tmp_path / "class" / student / "data.csv").symlink_to(tmp_path / "marks/all.csv")
    (tmp_path / "class" / student / "more").symlink_to(tmp_path / "marks")
    assert files_of(one_entrant(tmp_path / "class" / student, tmp_path / "copy")) == {"bot.py": BOT}


def test_our_bots_join_under_names_of_their_own(tmp_path):
    folder = write(tmp_path / "class", {"medium/bot.py": BOT})
    entrants = find_entrants(folder, tmp_path / "scratch", ["Medium", "easy", "easy"])
    assert [each.name for each in entrants] == ["easy", "medium", "medium (built in)"]


@pytest.mark.parametrize(
    ("path", "ours", "cause"),
    [
        ("class", ["wizard"], "'wizard' is not a computer player"),
        ("class", [], "2 to 1,000 entrants, not 1"),
        ("absent", [], "cannot read the folder"),
        ("class/ann.py", [], "ann.py is no zip"),
    ],
)
def test_what_is_no_class_is_refused(tmp_path, path, ours, cause):
    write(tmp_path / "class", {"ann.py": BOT})
    with pytest.raises(SetupError, match=cause):
        find_entrants(tmp_path / path, tmp_path / "scratch", ours)
