"""The page shows nothing as current that is not, and commands go where the user chose."""

import signal

import pytest

import greta
import harness
from .helpers import (NO_PICTURE, STILL, character, ignore_lost_connections, record_commands,
                      write_sound)

pytestmark = pytest.mark.toolchain

THREE = '<character name="ana"/><character name="Ben"/><character name="cy"/>'


def test_a_stopped_daemon_leaves_nothing_current(page, serve, tmp_path):
    daemon = serve()
    with greta.Greta().connect(daemon):
        page.open(daemon.url + NO_PICTURE)
        page.find("#sources .good")
        page.drop(write_sound(tmp_path / "long.wav", 30))
        page.wait_for_text("#outcome", "started")
        daemon.stop()
    page.wait_for_text("#link", "reconnecting")
    assert page.text("#outcome.bad") == "the daemon was lost before this ended"
    assert not page.text("#sources") and not page.find("#say").is_enabled()
    ignore_lost_connections(page)


def test_a_frozen_daemon_is_not_live(page, daemon):
    page.open(daemon.url + NO_PICTURE)
    daemon.process.send_signal(signal.SIGSTOP)
    try:
        page.wait_for_text("#link", "does not answer")
        assert not page.find_all("#link.good, #layers li")
    finally:
        daemon.process.send_signal(signal.SIGCONT)
    page.find("#link.good")
    page.find("#layers li")
    ignore_lost_connections(page)


def test_the_picture_comes_back_with_the_daemon(page, serve):
    body = f'<web port="{harness.free_port()}"/>{STILL}'
    daemon = serve(body)
    page.open(daemon.url)
    daemon.stop()
    page.find("#canvas[aria-busy=true]")
    assert not page.find_all("#labels span")
    serve(body)
    page.wait_for_text("#labels", "agent")
    ignore_lost_connections(page)


def test_the_selection_outlasts_reloads_and_a_removal(page, serve):
    daemon = serve(THREE)
    page.open(daemon.url + NO_PICTURE + "&character=ben")
    assert page.value("#character") == "Ben"
    page.find("#character [value=cy]").click()
    page.open(page.driver.current_url)
    assert page.value("#character") == "cy"

    sent = record_commands(page)
    daemon.ok("/remove", "cy")
    page.wait_for_text("#absence", "cy is not in the room")
    page.click("#own-actions [value=Nod]")
    assert page.value("#character") == "cy" and not sent()
    daemon.ok("/reload")
    page.wait(lambda: not page.text("#absence"), "cy to be back")
    page.click("#own-actions [value=Nod]")
    assert sent() == ["/character/cy/nod"] and character(daemon, "cy")


def test_an_unknown_name_selects_nobody(page, serve):
    page.open(serve(THREE).url + NO_PICTURE + "&character=bob")
    assert "bob is not in the room" in page.text("#absence")
    assert not page.find("#reset").is_enabled()
