"""Movement, sound and the choices that a phone remembers."""

from playwright.sync_api import expect
from support import stacked

from tests.browser.page.rig import button, facing_a_bet, hand, has_turn, serving, tap
from thirtyone.browser.server.app import PAGE

SPY = """
window.seen = [];
const spy = (owner, name, word) => {
  const real = owner[name];
  owner[name] = function (...given) {
    seen.push(word(this));
    return real.apply(this, given);
  };
};
spy(Element.prototype, "animate", (it) => it.dataset.card ?? it.getAttribute("class"));
spy(OscillatorNode.prototype, "start", () => "tone");
spy(Navigator.prototype, "vibrate", () => "buzz");
spy(WakeLock.prototype, "request", () => "awake");
"""
# Sam takes the 9♣, and Ann draws to a 31.
DECK = stacked("KH QH 2C", "3D AS KS", then="9C QS")


def watched(visit, port, **options):
    return facing_a_bet(visit, port, prepare=lambda page: page.add_init_script(SPY), **options)


def sees(page, *things):
    page.wait_for_function("all => all.every((it) => seen.includes(it))", arg=things, polling=100)
    page.evaluate("seen.length = 0")


def test_cards_and_money_move_and_your_turn_is_called(visit):
    with serving(decks=(DECK, DECK)) as port:
        ann, sam = watched(visit, port, reduced_motion="no-preference")
        sees(ann, "awake")
        tap(ann, "Call")
        sees(ann, "chip")
        expect(ann).to_have_title("Thirty-One")
        sam.until(has_turn).move("knock")
        sees(ann, "moment knock", "tone", "buzz")
        expect(ann).to_have_title("Your turn · Thirty-One")
        tap(ann, "Draw")
        sees(ann, "QS")
        tap(ann, "Discard the 3")
        sees(ann, "moment triumph", "chip")
        tap(ann, "Next game")
        sam.do("ready")
        sees(ann, "KH", "QH", "2C", "9C", "card back")
        tap(ann, "Bet")
        sam.until(has_turn).move("call")
        tap(ann, "Take 9♣")
        sees(ann, "9C")
        tap(ann, "Discard the 2")
        sam.until(has_turn).do("take")
        sees(ann, "2C")
        sam.move("discard AS")
        sees(ann, "2C", "AS")
        expect(ann.locator("#air > *")).to_have_count(0)


def test_the_choices_are_remembered_and_a_muted_still_page_is_so(visit):
    with serving(decks=(DECK,)) as port:
        ann, sam = watched(visit, port)
        diamond = ann.get_by_role("img", name="3 of diamonds")
        red = diamond.evaluate("it => getComputedStyle(it).fill")
        assert hand(ann)[0] == "3 of diamonds"
        width = diamond.bounding_box()["width"]
        tap(ann, "Menu", "Fast")
        for switch in ann.get_by_role("switch").all():
            switch.click()
        ann.reload()
        assert hand(ann) == ["ace of spades", "king of spades", "3 of diamonds"]
        expect(diamond).not_to_have_css("fill", red)
        assert diamond.bounding_box()["width"] > 1.15 * width
        fold, call = (button(ann, name).bounding_box()["x"] for name in ("Fold", "Call"))
        assert call < fold
        tap(ann, "Call")
        sam.until(has_turn).move("knock")
        expect(button(ann, "Stand")).to_be_visible()
        assert ann.evaluate("seen") == ["awake"]
        tap(ann, "Menu")
        expect(button(ann, "Fast")).to_have_attribute("aria-pressed", "true")


def test_the_stamp_of_a_knock_makes_way_for_the_result(visit, port):
    # No animation ends, so the stamp would stay for good.
    frozen = (
        "Object.defineProperty(Animation.prototype, 'finished', {value: new Promise(() => {})})"
    )
    ann, sam = facing_a_bet(visit, port, reduced_motion="no-preference")
    ann.evaluate(f"void {frozen}")
    tap(ann, "Call")
    sam.until(has_turn).move("knock")
    expect(ann.get_by_text("Knock!")).to_be_visible()
    tap(ann, "Stand")
    expect(ann.locator(".outcome")).to_be_visible()
    expect(ann.get_by_text("Knock!")).to_be_hidden()


def test_the_page_is_under_200_kb():
    assert sum(file.stat().st_size for file in PAGE.iterdir()) < 200_000
