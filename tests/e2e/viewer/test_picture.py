"""What is drawn, the camera, and clicks."""

import numpy as np
import pytest

import harness
from .helpers import (LEFT, STILL, character, count_of, label, picture, record_commands,
                      wait_for_change)

pytestmark = pytest.mark.toolchain

EXAMPLES = harness.ROOT / "config/examples"
ROUTE, GAZE, SELECTED = (0x4F, 0xD1, 0xA1), (0xFF, 0x8F, 0xD0), (0x7C, 0xC4, 0xFF)
FACING = '<character name="camille" x="-0.6" yaw="70"/><character name="alice" x="0.6" yaw="-70"/>'


def figure(pixels):
    """Where the mannequin is: the studio around it is nearly grey."""
    return np.ptp(pixels, axis=2) > 50


def exactly(pixels, colour):
    return (abs(pixels - colour).max(axis=2) < 6).sum()


def test_shows_the_avatar_its_motion_and_its_face(page, serve):
    daemon = serve(STILL)
    page.open(daemon.url)
    at_rest = picture(page)
    assert figure(at_rest).sum() > 1000 and not page.text("#log")
    assert (picture(page) == at_rest).all()
    daemon.ok("/character/agent/layer/action/hold", "sit_down")
    wait_for_change(page, at_rest)

    page.click("#views label:has([value=face])")
    daemon.ok("/character/agent/layer/action/stop", 0)
    page.wait(lambda: figure(picture(page)).sum() > 15000, "the close-up")
    assert page.box("#link")[3] <= page.box("#canvas")[1], "a pale face cannot be behind it"
    closed = picture(page)
    daemon.ok("/character/agent/shape/jawOpen", 1)
    wait_for_change(page, closed)


def test_the_camera_orbits_and_follows(page, serve):
    daemon = serve(STILL)
    page.open(daemon.url + "/?guides=off")
    before = picture(page)
    page.find("#canvas").send_keys(LEFT)
    wait_for_change(page, before)

    before = picture(page)
    daemon.ok("/character/agent/place", 100.5, 0, -40.5)
    page.wait(lambda: (picture(page) != before).any(), "the floor to move")
    assert (figure(before) != figure(picture(page))).sum() < figure(before).sum() / 10


def test_the_camera_keeps_characters_in_view_and_apart(page, serve):
    def places():
        return [page.middle(label(f"character {name}"))[0] for name in ("camille", "alice")]

    daemon = serve(FACING)
    page.open(daemon.url + "/?controls=off")
    assert np.diff(places()) > 90
    page.click("#views label:has([value=body])")
    page.wait(lambda: abs(places()[0] - 350) < 10, "camille in the middle")
    assert np.diff(places()) > 90
    page.click("#views label:has([value=room])")
    page.wait(lambda: places()[0] < 340, "the room")
    daemon.ok("/character/camille/place", 9, 0, 0)
    page.wait(lambda: places()[1] < 300 < 400 < places()[0] < 650, "a wider shot")


def test_only_a_menu_or_a_double_click_on_the_floor_sends_a_command(page, serve):
    daemon = serve(FACING)
    page.open(daemon.url)
    sent = record_commands(page)
    camille, alice = (page.middle(label(f"character {name}"), 0, 60)
                      for name in ("camille", "alice"))
    page.click(camille)
    assert page.box("#menu [value=Nod]")
    page.click(camille, count=2)
    page.click(alice, count=2)
    assert page.value("#character") == "alice" and not sent()
    page.box(label("character alice") + ".selected")

    page.click(camille)
    page.click("#menu [value='Look at']")
    harness.wait_until(lambda: character(daemon, "alice")["looking"])
    page.click((180, 420))
    page.click("#menu [value='Turn to']")
    page.click((180, 420), count=2)
    assert sent() == [f"/character/alice/{verb}" for verb in ("look", "turn", "walk")]
    harness.wait_until(lambda: character(daemon, "alice")["position"][2] > 0.3)


def test_guides_show_the_selection_a_route_and_a_gaze(page, serve):
    daemon = serve('<object id="lamp" x="-1.5" y="1" z="1"/>' + STILL)
    page.open(daemon.url + "/?controls=off")
    plain = picture(page)
    assert exactly(plain, SELECTED) > 100 and exactly(plain, ROUTE) + exactly(plain, GAZE) == 0
    daemon.ok("/character/agent/look", "lamp")
    daemon.ok("/character/agent/walk", -1, 1.5, 0.01)
    page.wait(lambda: min(exactly(picture(page), each) for each in (ROUTE, GAZE)) > 20, "guides")
    page.click("#guides")
    page.wait(lambda: not page.find_all("#labels span"), "the names to go")
    assert exactly(picture(page)[20:], ROUTE) + exactly(picture(page)[20:], GAZE) == 0


def test_an_object_is_a_box_or_its_model(page, serve, tmp_path):
    def reds(pixels):
        return (pixels[..., 0] > 2.5 * pixels[..., 1:].max(axis=2)).sum()

    red = (EXAMPLES / "furniture/table.gltf").read_text().replace("0.52, 0.33, 0.17", "1, 0, 0")
    (tmp_path / "red.gltf").write_text(red)
    (tmp_path / "broken.gltf").write_text("{")
    size = 'y="0.4" width="1" height="0.8" depth="1" solid="on"'
    daemon = serve(f'<object id="table" model="red.gltf" {size}/>'
                   f'<object id="crate" x="1.5" model="broken.gltf" {size}/>')
    page.open(daemon.url + "/?controls=off")
    page.wait_for_text("#notice", "crate: showing a box, as the model did not load")
    pixels = picture(page)
    small = reds(pixels)
    assert small > 1000 and count_of(pixels, (0xC2, 0xA3, 0x83)) > 1000
    daemon.ok("/object/table", 0, 0.4, 0, 0, 0, 0, 1, 1.8, 0.8, 1)
    page.wait(lambda: reds(picture(page)) > 1.4 * small, "a wider model")
