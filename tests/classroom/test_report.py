"""`tournament --report`."""

import html
import re
from urllib.parse import unquote

import pytest
from external_bots import LINE, bot_file
from support import run

from thirtyone.cli import main
from thirtyone.files import recordfile

HASTY = "if not view.legal.cards and view.phase == 'turn': return view.legal.moves()[-1]"
TELLS = f"if view.seat == 0: raise KeyError('<i>', *view.players)\n{HASTY}"


def test_the_teacher_gets_the_league_and_each_student_a_page_that_names_no_other(tmp_path):
    folder, pages = tmp_path / "class", tmp_path / "class/report"
    bot_file(folder / "<b>Zoë & Al/bot.py", HASTY)
    bot_file(folder / "Quentin.py", HASTY)
    bot_file(folder / "Yusuf/bot.py", TELLS)
    (folder / "Xavier.c").touch()
    bot_file(folder / "Yusuf/older.py", HASTY)
    (pages / "students").mkdir(parents=True)
    for earlier in ("Gone_bot.html", "Gone_bot-fault-1.json", ".DS_Store"):
        (pages / "students" / earlier).touch()
    done = run("tournament", folder, "--games", 2, "--jobs", 1, "--seed", 1, "--report", pages)
    assert done.returncode == 0, done.stderr
    assert "4 entrants" in done.stdout
    unused = "The bot is in bot.py. Another bot, in older.py, is not entered."
    assert f"Yusuf: {unused}" in done.stdout
    assert not list(pages.glob("students/Gone*"))

    texts = {path: path.read_text("utf-8") for path in pages.rglob("*.html")}
    assert not any(re.search("<b>|<i>|<script|https?:", text) for text in texts.values())
    league = texts[pages / "index.html"]
    assert "a sample of games: <b>Zoë & Al and Quentin." in html.unescape(league)
    assert "The cross-table" in league
    links = re.findall(r'<a href="(.*?)"><bdi>(.*?)<', league)
    students = {html.unescape(name): texts[pages / unquote(link)] for link, name in links}
    assert len(students) == len(texts) - 1 == 4
    for name, page in students.items():
        assert [other for other in students if other in html.unescape(page)] == [name]

    assert (unused in league, unused in students["Yusuf"]) == (True, True)
    assert "Xavier.c is a C file" in students["Xavier"]
    assert "Folds, when facing a bet</th><td>0%" in students["Quentin"]
    assert re.search("Knocks on 16 or less</th><td>100%</td><td>0%", students["Quentin"])
    assert re.search("costliest decisions.*<li>.*it held.*knock", students["Quentin"], re.DOTALL)
    costly = re.findall(r'review <a href="(.*?)"', students["Quentin"])
    assert main(["replay", str(pages / "students" / costly[0])]) == 0
    records = re.findall(r'href="(.*?fault.*?)"', students["Yusuf"])
    assert len(records) == students["Yusuf"].count(f"(bot.py, line {LINE})") == 2
    for record in records:
        (game,) = recordfile.read_record_file(pages / "students" / record)
        assert game.players == ("Your bot", "Opponent")
        assert "'Player 1', 'Player 2'" in game.cut_short


@pytest.mark.parametrize("theirs", ["index.html", "marks.csv", "students/notes.txt", "a/b.py"])
def test_a_folder_that_holds_anything_else_is_refused_before_any_game(tmp_path, capsys, theirs):
    file = tmp_path / theirs
    file.parent.mkdir(exist_ok=True)
    file.write_text("mine")
    command = ["tournament", str(tmp_path), "--with=easy,rock", "--report"]
    assert main([*command, str(file)]) == main([*command, str(tmp_path)]) == 2
    out, errors = capsys.readouterr()
    assert (out, file.read_text()) == ("", "mine")
    assert "cannot write the report" in errors
    assert "a folder of its own" in errors
