"""The page's protocol by itself, with no transport, clock or thread."""

import json

import pytest

from thirtyone.browser.protocol import Client, Service, ServiceOptions, encode
from thirtyone.store import StoreError
from thirtyone.table import attempt

SEAT = {"table": "t" * 22, "key": "k" * 22, "pace": "instant"}


@pytest.fixture
def service(store):
    return Service(store, ServiceOptions(deals={"seed": 1}))


def settle(service, fail=None):
    """Run the jobs, those of the kind `fail` with an error, and return the messages."""
    while (jobs := service.jobs()) or service.due == 0:
        for job in jobs:
            service.finish(job, StoreError("no") if job.kind == fail else attempt(job.run), 0)
        service.tick(0)
    return json.loads(encode([message for _, message in service.messages()]))


def ask(service, type, fail=None, **fields):
    service.receive(
        Client(), json.dumps({"browser": "b" * 22, "type": type, "id": "1", **fields}), 0
    )
    return settle(service, fail)[-1]


def test_requests_that_wait_for_the_store_are_answered_in_order(service):
    page = Client()
    service.receive(
        page, json.dumps({"browser": "b" * 22, "type": "open", "id": "1", "name": "Ann", **SEAT}), 0
    )
    for id, kind, target in (("2", "add", "easy"), ("3", "start", "")):
        act = {"kind": kind, "target": target, "value": "", "at": ""}
        service.receive(page, json.dumps({"browser": "b" * 22, "type": "act", "id": id, **act}), 0)
    assert service.messages() == []
    state, *_ = answers = settle(service)
    assert [(each["type"], each["id"]) for each in answers] == [("state", id) for id in "123"]
    assert (state["changed"]["links"], len(state["changed"]["game"]["seats"])) == (None, 2)


def test_an_act_is_answered_though_its_page_enters_again_before_it_is_saved(service):
    page = Client()
    service.receive(
        page, json.dumps({"browser": "b" * 22, "type": "open", "id": "1", "name": "Ann", **SEAT}), 0
    )
    settle(service)
    act = {"kind": "add", "target": "easy", "value": "", "at": ""}
    service.receive(page, json.dumps({"browser": "b" * 22, "type": "act", "id": "2", **act}), 0)
    service.receive(page, json.dumps({"browser": "b" * 22, "type": "enter", "id": "3", **SEAT}), 0)
    assert [each.get("id") for each in settle(service)] == ["2", "3"]


def test_without_the_store_anyone_may_play_but_a_guest_is_not_said_to_be_renamed(service):
    guest = ask(service, "name", "save", name="")["name"]
    assert guest.startswith("Guest ")
    assert ask(service, "name", "save", name="Sam")["name"] == "Sam"
    assert "cannot be used" in ask(service, "name", "save", name="Sam", old=guest)["reason"]
    assert "cannot be used" in ask(service, "stats", "load", name="Sam")["reason"]
