import pytest
from playwright.sync_api import expect

from tests.browser.page.conftest import chromium  # noqa: F401
from tests.browser.page.conftest import visit as visit_port  # noqa: F401
from tests.website.host import PATH, Host
from website.build import build

PATIENCE = 120
"""Seconds. Python is slow to start in a browser on a busy machine."""


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr("tests.browser.server.rig.PATIENCE", PATIENCE)
    expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture(scope="session")
def files():
    return build()


@pytest.fixture
def host(files):
    with Host(files) as host:
        yield host


@pytest.fixture
def port(host):
    return host.server_port


@pytest.fixture
def visit(visit_port, host):  # noqa: F811
    """As for the served page, but under a path. Nothing may be asked of anywhere else."""
    asked = []

    def visit(port=host.server_port, query="", *, script="", **options):
        def prepare(page):
            page.context.on("request", lambda request: asked.append(request.url))
            page.set_default_timeout(1000 * PATIENCE)
            page.context.set_default_timeout(1000 * PATIENCE)
            page.add_init_script(script)

        return visit_port(port, PATH[1:] + query, prepare=prepare, **options)

    yield visit
    assert [url for url in asked if not url.startswith(host.url)] == []
