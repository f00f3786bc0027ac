"""From what a class handed in to its entrants."""

import io
import zipfile
from pathlib import Path

import pytest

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
        assert (tmp_path / name / files).exists()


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
        ({".DS_Store": ""}, "it holds no file"),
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
    assert "more than 200 MB" in one_entrant(tmp_path / "ann.zip", tmp_path / "scratch").problem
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
    exec(Path(one_entrant(folder, tmp_path / "scratch").kind[:-1]).read_bytes(), names)
    assert names["name"] == "José"


def test_entries_are_identical_if_only_comments_and_layout_differ(tmp_path):
    main = f"import helpers\n{BOT}"
    laid_out = f"# my own\n{main}".replace("    ", "\t").replace("1", "(1)")
    files = {"a/bot.py": main, "b/mine.py": laid_out, "b/notes.txt": "", "c/bot.py": main}
    files |= {"a/helpers.py": "n = 1", "b/helpers.py": "n=1", "c/helpers.py": "n = 2"}
    a, b, c = find_entrants(write(tmp_path / "class", files), tmp_path / "scratch")
    assert a.fingerprint == b.fingerprint != c.fingerprint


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
