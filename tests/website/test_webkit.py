from tests.browser.page.test_webkit import pytestmark, webkit  # noqa: F401
from tests.browser.server.rig import eventually

TYPE = "document.getElementsByName(arguments[0])[0].value = arguments[1]"


def test_a_whole_match_with_a_reload_offline(webkit, host):  # noqa: F811
    webkit.ask("/url", url=host.url)
    webkit.tap("Options", "Set up a table")
    webkit.shows("Add a person")
    webkit.run(TYPE, "person", "Bob")
    webkit.run("document.getElementsByName('person')[0].form.requestSubmit()")
    webkit.shows("Deal for 2")
    webkit.run(TYPE, "deck", "AS KH 8S QD KC JC 2D")
    webkit.run("document.getElementsByName('deck')[0].form.requestSubmit()")
    webkit.shows("The deck is stacked")
    webkit.tap("Deal for 2", "I am Bob", "Most", "Bet $100")
    webkit.shows("Go all in?")
    webkit.tap("Bet $100")
    webkit.shows("I am Guest")
    eventually(lambda: webkit.run("return Boolean(navigator.serviceWorker.controller)"))
    eventually(lambda: webkit.run("return caches.match('build.json').then(Boolean)"))
    host.withheld = ("",)
    webkit.ask("/refresh")
    webkit.tap("I am Guest", "Call $100")
    webkit.shows("Go all in?")
    webkit.tap("Call $100", "I am Bob", "Knock", "I am Guest", "Stand")
    webkit.shows("Bob wins the match")
