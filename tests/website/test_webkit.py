from tests.browser.page.test_webkit import pytestmark, webkit  # noqa: F401
from tests.browser.server.rig import eventually

TYPE = "document.getElementById(arguments[0]).value = arguments[1]"


def test_a_whole_match_with_a_reload_offline(webkit, host):  # noqa: F811
    webkit.ask("/url", url=host.url)
    webkit.tap("Set up a table")
    webkit.shows("Add a person")
    webkit.run(TYPE, "person", "Bob")
    webkit.run("document.getElementById('person').form.requestSubmit()")
    webkit.shows("Deal for 2")
    webkit.run(TYPE, "deck", "AS KH 8S QD KC JC 2D")
    webkit.run("document.getElementById('deck').form.requestSubmit()")
    webkit.shows("The deck is stacked")
    webkit.tap("Deal for 2", "I am Bob", "Most", "Bet $100")
    webkit.shows("Go all in?")
    webkit.tap("Bet $100")
    webkit.shows("I am Guest")
    eventually(lambda: webkit.run("return caches.match('build.json').then(Boolean)"))
    host.withheld = ("",)
    webkit.ask("/refresh")
    webkit.tap("I am Guest", "Call $100")
    webkit.shows("Go all in?")
    webkit.tap("Call $100", "I am Bob", "Knock", "I am Guest", "Stand")
    webkit.shows("Bob wins the match")
