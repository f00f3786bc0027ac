import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.page.conftest import chromium  # noqa: F401
from tests.browser.page.conftest import visit as visit_port  # noqa: F401
from tests.website.host import Host
from website import build

PATIENCE = 120
"""Seconds. Python is slow to start in a browser on a busy machine."""
NO_GRADING = """if (globalThis.Worker) {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (order, ...more) {
    if (order.type === "start coach") return;
    post.call(this, order.type === "visibility" ? { ...order, hidden: true } : order, ...more);
  };
}"""
"""Spares most tests two more Pythons. Told that the page is hidden, the table starts no grader, and
the coach starts only when it is asked something."""


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr("tests.browser.server.rig.PATIENCE", PATIENCE)
    expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture(scope="session")
def files():
    return build.build()


@pytest.fixture(scope="session")
def newer_files(tmp_path_factory):
    """A later build, whose page has the ID "newer"."""
    newer = shutil.copytree(build.PAGE, tmp_path_factory.mktemp("newer") / "page")
    with (newer / "main.js").open("a", encoding="utf-8") as main:
        main.write("document.body.id = 'newer';")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "PAGE", newer)
        return build.build()


@pytest.fixture
def host(files):
    with Host(files) as host:
        yield host


@pytest.fixture
def port(host):
    return host.server_port


@pytest.fixture
def visit(visit_port, host, request):  # noqa: F811
    """As for the served page, but under a path. Nothing may be asked of anywhere else."""
    asked = []

    def visit(port=host.server_port, query="", *, script="", stored=None, **options):
        def prepare(page):
            page.context.on("request", lambda request: asked.append(request.url))
            page.set_default_timeout(1000 * PATIENCE)
            page.context.set_default_timeout(1000 * PATIENCE)
            page.add_init_script(script)
            if "grading" not in request.fixturenames:
                page.add_init_script(NO_GRADING)

        stored = {"persisting offered": "true"} | (stored or {})
        return visit_port(port, host.path[1:] + query, stored=stored, prepare=prepare, **options)

    yield visit
    ours = (host.url, host.origin + host.path, f"{host.origin}/favicon.ico")
    assert [url for url in asked if not url.startswith(ours)] == []
