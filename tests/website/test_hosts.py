"""Hosts that misbehave, and pages that cannot start."""

import pytest
from playwright.sync_api import expect

from tests.browser.page.rig import button, hand, tap
from tests.website.rig import path_of, wait_until_installed, with_script

CLEAR = "async () => { for (const name of await caches.keys()) await caches.delete(name); }"
CLEAR_ONE = """async (path) => (await caches.open((await caches.keys())[0])).delete(path)"""


def expect_in_the_menu(page, text):
    tap(page, "Menu")
    expect(page.get_by_text(text)).to_be_visible()
    tap(page, "Close")


def test_it_plays_offline_from_a_host_that_unzips_and_alters_what_play_does_not_need(visit, host):
    host.encoded = True
    altered = ["index.html", "build.json", "licences.txt", path_of(host.files, "icon.svg")]
    host.files |= {name: host.files[name].replace(b"\n", b"\r\n") + b"\n" for name in altered}
    del host.files["icon-512.png"]
    page = visit()
    expect_in_the_menu(page, "Ready to play offline")
    host.withheld = ("",)
    page.reload()
    tap(page, "Learn to play")
    assert len(hand(page)) == 3


def test_an_altered_file_that_play_needs_is_named_in_the_menu(visit, host):
    altered = path_of(host.files, "base.css")
    host.files[altered] += b"\n"
    expect_in_the_menu(visit(), f"no offline play, because the host has altered or lost {altered}")


def test_caches_that_another_app_clears_are_noticed_and_filled_again(visit, host, newer_files):
    page = visit()
    wait_until_installed(page)
    page.evaluate(CLEAR_ONE, path_of(host.files, "dom.js"))
    host.withheld = ("",)
    expect_in_the_menu(page, "no offline play, because the network failed")
    host.withheld = ()
    expect_in_the_menu(page, "Ready to play offline")

    page.evaluate(CLEAR)
    host.withheld = ("",)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("has cleared its copy")
    host.withheld, host.files = (), newer_files
    page.reload()
    expect(page.locator("#newer")).to_have_count(1)
    expect_in_the_menu(page, "Ready to play offline")
    host.withheld = ("",)
    page.reload()
    expect(button(page, "Menu")).to_be_visible()


@pytest.mark.parametrize(
    ("name", "fallback"),
    [
        ("game-", None),
        ("game-", "index.html"),
        ("dom.js", "index.html"),
        ("base.css", "index.html"),
        ("storage.js", "index.html"),
        ("pyodide.asm.js", "index.html"),
    ],
)
def test_a_missing_file_is_named(visit, host, name, fallback):
    del host.files[path := path_of(host.files, name)]
    host.fallback = fallback
    expect(visit().get_by_role("alert")).to_have_text(
        f"The host has lost or altered {path}. If this site is yours, upload all of it again."
    )


def test_a_wrong_address_leads_to_the_game(visit):
    page = visit(query="play.html")
    page.get_by_role("link", name="Thirty-One").click()
    expect(button(page, "Menu")).to_be_visible()


def test_a_stale_page_says_so(visit, host, newer_files):
    host.files = newer_files | {"index.html": host.files["index.html"]}
    expect(visit().get_by_role("alert")).to_contain_text("This page is an old copy")


def test_a_page_opened_as_a_file_says_so(chromium, files, tmp_path):
    for path, data in files.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_bytes(data)
    with chromium.new_page() as page:
        page.goto((tmp_path / "index.html").as_uri())
        expect(page.get_by_role("alert")).to_contain_text("cannot run from a file")


@pytest.mark.parametrize("script", ["newer |> syntax;", "newerFunction();"])
def test_an_old_browser_is_told_so(chromium, host, script):
    host.files = with_script(host.files, "dom.js", script)
    with chromium.new_page() as page:
        page.goto(host.url)
        expect(page.get_by_role("alert")).to_contain_text("This browser is too old")


def test_without_javascript_the_page_says_so(visit):
    page = visit(java_script_enabled=False)
    assert page.locator("noscript p").bounding_box()["y"] < 100
    assert "switched off" in page.locator("noscript p").inner_text()
