"""Nothing is lost."""

import pytest
from playwright.sync_api import expect
from support import ROOT, run

from tests.browser.page.rig import button, settled, tap
from tests.website.rig import sit_down_together, with_script
from thirtyone.store import Store, backup
from thirtyone.store.database import FILE_NAME

# What Firefox does when cookies are blocked.
REFUSE = """
const refuse = () => { throw new DOMException("", "SecurityError"); };
for (const name of ["indexedDB", "localStorage", "caches"])
  Object.defineProperty(globalThis, name, { get: refuse });
Object.defineProperty(navigator, "serviceWorker", { get: refuse });
globalThis.BroadcastChannel = function () { refuse(); };"""
# As Safari does in the background, but before every transaction.
DROP = """
const begin = IDBDatabase.prototype.transaction;
IDBDatabase.prototype.transaction = function (...given) {
  const it = begin.apply(this, given);
  this.close();
  return it;
};"""
CLEAR = """async () => {
  for (const { name } of await indexedDB.databases())
    await new Promise((done) => { indexedDB.deleteDatabase(name).onsuccess = done; });
}"""
TRANSITION = "(type) => dispatchEvent(new PageTransitionEvent(type, { persisted: true }))"
COUNT_PROMPTS = """
navigator.storage.persist = async () => (localStorage.prompts = +(localStorage.prompts ?? 0) + 1);
navigator.storage.persisted = async () => false;"""
IPHONE_APP = """
navigator.standalone = true;
navigator.canShare = () => true;
navigator.share = async ({ files }) => { window.shared = await files[0].slice(0, 6).text(); };"""
# Every write after a transaction's first fails, for as long as the page says that it is full.
FILL = """
let full = false;
new BroadcastChannel("full").onmessage = ({ data }) => { full = data; };
const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (block, start) {
  if (full && start > 0) throw new DOMException("", "QuotaExceededError");
  return put.call(this, block, start);
};"""
FREEZE = "BroadcastChannel.prototype.postMessage = () => {};"


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def restore(page, file):
    with page.expect_file_chooser() as chooser:
        tap(page, "Restore")
    chooser.value.set_files(file)


def download(page, folder):
    with page.expect_download() as started:
        tap(page, "Download my games")
    started.value.save_as(folder / started.value.suggested_filename)
    with Store.open(folder) as store:
        return store.history()


@pytest.mark.parametrize("script", ["", FREEZE], ids=["told at once", "told at its next move"])
def test_the_newer_tab_takes_over_and_the_older_writes_nothing(visit, host, script):
    host.files = with_script(host.files, "storage.js", script)
    older = visit()
    sit_down_together(older)
    newer = another_tab(older)
    expect(button(newer, "I am Bob")).to_be_visible()
    if script:
        tap(older, "Most", "Bet $100", "Bet $100")
    expect(older.get_by_text("now open in another tab")).to_be_visible()
    tap(newer, "I am Bob", "Bet $1")
    expect(button(newer, "I am Alice")).to_be_visible()
    newer.close()
    older.get_by_role("link", name="Try again").click()
    tap(older, "I am Alice")
    expect(older.get_by_role("button", name="Call $1", exact=True)).to_be_visible()


def test_play_goes_on_where_storage_is_refused(visit, host):
    host.files = with_script(host.files, "storage.js", REFUSE)
    page = visit(script=REFUSE)
    expect(page.get_by_text("Nothing will be kept")).to_be_visible()
    sit_down_together(page)
    tap(page, "Bet $1", "I am Alice", "Fold")
    expect(page.get_by_text("Bob wins the pot").first).to_be_visible()
    expect(page.locator(".trouble")).to_contain_text("not saved, because the browser refuses")


def test_nothing_is_lost_when_the_browser_drops_its_connection_or_clears_its_storage(visit, host):
    host.files = with_script(host.files, "storage.js", DROP)
    page = visit()
    sit_down_together(page)
    tap(page, "Bet $1", "I am Alice")
    page.evaluate(CLEAR)
    tap(page, "Call $1")
    expect(button(page, "I am Bob")).to_be_visible()
    page.reload()
    tap(page, "I am Bob")
    expect(button(page, "Knock")).to_be_visible()


def test_play_goes_on_after_back_to_a_page_that_the_browser_kept(visit):
    """Playwright switches the back-forward cache off, so its events are imitated."""
    page = visit()
    sit_down_together(page)
    page.evaluate(TRANSITION, "pagehide")
    with another_tab(page) as later:
        tap(later, "I am Bob", "Bet $1")
        expect(button(later, "I am Alice")).to_be_visible()
    with page.expect_event("load"):
        page.evaluate(TRANSITION, "pageshow")
    tap(page, "I am Alice")
    expect(button(page, "Call $1")).to_be_visible()


def test_the_browser_is_asked_to_keep_games_only_after_one_and_after_a_reason(visit, host):
    page = visit(script=COUNT_PROMPTS, stored={"persisting offered": ""})
    sit_down_together(page)
    tap(page, "Bet $1", "I am Alice", "Fold")
    expect(button(page, "Next game")).to_be_visible()
    page.goto(host.url)
    expect(page.get_by_role("alertdialog")).to_contain_text("may clear your games")
    assert page.evaluate("localStorage.prompts") is None
    tap(page, "Ask it")
    assert page.evaluate("localStorage.prompts") == "1"


def test_an_installed_iphone_app_says_how_to_bring_games_and_shares_its_backup(visit):
    page = visit(script=IPHONE_APP)
    expect(page.get_by_text("Played in Safari before?")).to_be_visible()
    tap(page, "Menu", "Download my games", "Share or save")
    page.wait_for_function("() => window.shared === 'SQLite'")


def test_a_full_storage_is_not_damaged_and_catches_up(visit, host):
    host.files = with_script(host.files, "storage.js", FILL)
    page = visit()
    sit_down_together(page)
    page.evaluate("new BroadcastChannel('full').postMessage(true)")
    tap(page, "Bet $1", "I am Alice", "Call $1")
    expect(page.locator(".trouble")).to_contain_text("the browser's storage is full")
    page.evaluate("new BroadcastChannel('full').postMessage(false)")
    expect(page.get_by_text("not saved")).to_have_count(0)
    page.reload()
    tap(page, "I am Bob", "Knock")


def test_a_download_opens_as_a_store_and_a_bad_file_changes_nothing(visit, host, home, tmp_path):
    page = visit()
    sit_down_together(page)
    tap(page, "Bet $1", "I am Alice", "Fold")
    expect(button(page, "Next game")).to_be_visible()
    page.goto(host.url)
    tap(page, "Menu")
    (saved,) = download(page, home)
    assert "Alice" in run("stats").stdout
    good = (home / FILE_NAME).read_bytes()
    for data, reason in [
        (b"AS KS QS", "is not a store"),
        (good[:60] + (99).to_bytes(4) + good[64:], "is from a newer release"),
        (good[:-4096], "is damaged"),
        (good + bytes(backup.LARGEST), "is larger than 50 MB"),
    ]:
        (file := tmp_path / "bad").write_bytes(data)
        restore(page, file)
        expect(page.get_by_role("alertdialog")).to_contain_text(f"Not restored: that file {reason}")
        tap(page, "Close")
    assert download(page, tmp_path / "after") == [saved]


def test_released_stores_are_added_one_to_another(visit, tmp_path):
    page = visit()
    for version in (3, 1):
        file = ROOT / f"tests/data/store-v{version}.sqlite3"
        tap(page, "Menu")
        with page.expect_event("load"):
            restore(page, file)
        expect(page.get_by_text("Your games have been restored")).to_be_visible()
        backup.restore(tmp_path / "expected", file.read_bytes())
    tap(page, "Menu")
    with Store.open(tmp_path / "expected") as store:
        assert download(page, tmp_path / "found") == store.history() != []


def test_games_from_an_earlier_upload_are_found_and_offered_once(visit, host):
    page = visit()
    sit_down_together(page)
    tap(page, "Bet $1")
    expect(button(page, "I am Alice")).to_be_visible()
    host.path = "/games/second-upload/"
    page.goto(host.origin + host.path)
    expect(page.get_by_role("alertdialog")).to_contain_text("games from Thirty-One at another")
    with page.expect_event("load"):
        tap(page, "Add them")
    tap(page, "Game 1 against Bob", "I am Alice")
    expect(button(page, "Call $1")).to_be_visible()


def test_a_guest_goes_on_in_a_new_browser_and_can_still_take_a_name(visit, host, tmp_path):
    old = visit()
    tap(old, "Options", "The ladder", "1 The Novice")
    # The deck is shuffled, so a game may end before the player has had a turn.
    move, dealing = button(old, "Draw from the stock"), button(old, "Next game")
    while settled(move.or_(dealing)).text_content().startswith("Next game"):
        dealing.click()
        expect(dealing).to_have_count(0)
    move.click()
    expect(move).to_have_count(0)
    old.goto(host.url)
    guest = old.get_by_label("Your name").get_attribute("placeholder")
    tap(old, "Menu")
    download(old, tmp_path)
    old.close()

    new = visit()
    tap(new, "Menu")
    with new.expect_event("load"):
        restore(new, tmp_path / FILE_NAME)
    tap(new, "Options")
    expect(new.get_by_label("Your name")).to_have_attribute("placeholder", guest)
    new.get_by_label("Your name").fill("Sam")
    tap(new, "The ladder")
    expect(button(new, "1 The Novice")).to_contain_text("unfinished")
