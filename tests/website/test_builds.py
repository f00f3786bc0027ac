"""Building the site, and how a browser takes a build."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from tests.browser.page.rig import hand, tap
from tests.browser.server.rig import eventually
from tests.website.rig import path_of, stack, wait_until_installed
from website import packages

KEPT = """async () => {
    const [name, ...others] = await caches.keys();
    return others.length ? [] : (await (await caches.open(name)).keys()).map(({ url }) => url);
}"""


def test_a_new_build_is_taken_whole_at_the_next_visit(visit, host, newer_files):
    page = visit()
    tap(page, "Learn to play")
    page.wait_for_url("**/?table=*")
    held = hand(page)
    wait_until_installed(page)

    main = path_of(newer_files, "main.js")
    host.files, host.cut = newer_files, (main,)
    page.reload()
    eventually(lambda: host.sent[main])
    host.cut = ()
    page.reload()
    expect(page.locator("#newer")).to_have_count(0)
    wait_until_installed(page, main)
    assert hand(page) == held

    page.reload()
    expect(page.locator("#newer")).to_have_count(1)
    assert hand(page) == held
    latest = {host.url + name for name in host.files}
    eventually(lambda: set() < set(page.evaluate(KEPT)) <= latest)
    assert all(host.sent[name] == len(host.files[name]) for name in host.files if ".bin" in name)


def test_a_first_visit_is_usable_and_goes_on_after_downloads_that_are_cut(visit, host):
    host.cut = ("wasm", "numpy")
    page = visit()
    tap(page, "Options", "Set up a table")
    expect(page.get_by_role("progressbar", name="Loading the game")).to_be_visible()
    expect(page.locator(".toast")).to_have_text("Waiting for the network…")
    host.cut = ("numpy",)
    tap(page, "Add a computer player: expert")
    stack(page, "KS KH QS QH 5S JH 2D")
    tap(page, "Deal for 2")
    assert len(hand(page)) == 3
    expect(page.get_by_role("progressbar", name="Loading the expert")).to_be_visible()
    host.cut = ()
    expect(page.get_by_role("log")).to_contain_text(re.compile("Bob (bets|folds|checks)"))
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_it_has_a_manifest_with_icons_and_a_policy_against_other_origins(visit, host):
    page = visit()
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["startUrl"] == host.url
    icons = {icon["url"].removeprefix(host.url) for icon in manifest["manifest"]["icons"]}
    assert icons == {"icon-192.png", "icon-512.png"} < host.files.keys()
    policy = page.locator("meta[http-equiv=Content-Security-Policy]").get_attribute("content")
    sources = {source for rule in policy.split(";") for source in rule.split()[1:]}
    assert policy.startswith("default-src 'none'")
    assert {each for each in sources if "sha256" not in each} == {
        "'none'",
        "'self'",
        "'wasm-unsafe-eval'",
    }


def test_the_sizes_and_the_licences(files):
    def size(*beginnings):
        return sum(
            len(gzip.compress(files[name], 1)) for name in files if name.startswith(beginnings)
        )

    assert size("index.html", "page-") < 150_000
    assert size("") - size("numpy") < 7_500_000
    assert size("") < 11_000_000
    for holder in (b"Mozilla Public", b"Python Software Foundation", b"NumPy", b"msgspec"):
        assert holder in files["licences.txt"]


def test_a_missing_npm_and_a_wrong_hash_are_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(packages, "CACHE", tmp_path)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SystemExit, match="needs npm"):
        packages.pyodide()
    (file := tmp_path / f"pyodide-{packages.PYODIDE}" / "pyodide.tgz").write_bytes(b"another")
    with pytest.raises(SystemExit, match="does not have the pinned hash"):
        packages.pyodide()
    assert not file.exists()
