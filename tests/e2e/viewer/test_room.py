"""Arranging a room, and saving it."""

import pytest

import harness
from .helpers import (CONTROL, DELETE, ENTER, NO_PICTURE, PAGE_UP, RELEASE, RIGHT, SHIFT, STILL,
                      UP, character, fill, ignore_lost_connections, label)

pytestmark = pytest.mark.toolchain

EDITOR = NO_PICTURE + "&tab=room"
CRATE = '<object id="crate" x="1.5" y="0.3" width="1" height="0.6" depth="1"/>'
MARKUP = '<img src=x> & "é/%"'


def objects(daemon):
    return {each.pop("id"): each for each in daemon.status()["objects"]}


def wait_for(daemon, name, **wanted):
    def has_them():
        thing = objects(daemon).get(name) or character(daemon, name)
        return thing and all(thing[key] == pytest.approx(value, abs=1e-3)
                             for key, value in wanted.items())

    harness.wait_until(has_them)


def after(daemon, name, key, act):
    """The thing's value of that key, once `act` has changed it."""
    def value():
        return (objects(daemon).get(name) or character(daemon, name))[key]

    before = value()
    act()
    harness.wait_until(lambda: value() != before)
    return value()


def warns_on_leaving(page):
    return page.run("return !dispatchEvent(new Event('beforeunload', {cancelable: true}))")


def downloaded(folder):
    harness.wait_until((folder / "scene.xml").exists)
    return folder / "scene.xml"


def settled(page, selector):
    """The middle of something in the picture, after the next frame."""
    page.driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")
    return page.middle(selector)


def test_a_room_made_by_keyboard_starts_as_it_was_left(page, serve, tmp_path):
    daemon = serve(f'<!-- kept --><cue name="hello">0 /mark hi</cue>{STILL}')
    page.open(daemon.url + EDITOR)
    assert not warns_on_leaving(page)
    page.find("#store [value=table]").send_keys(ENTER)
    fill(page, "#thing-x", "1,5")
    fill(page, "#thing-z", "-2")
    page.find("#room-things [value=table]").send_keys(
        RIGHT, UP, "rrr", SHIFT, "r", RIGHT, UP, UP, PAGE_UP, RELEASE, PAGE_UP)
    wait_for(daemon, "table", position=[1.6, 0.525, -2.1], size=[1.5, 0.85, 1],
             rotation=[0, 0.2588, 0, 0.9659], solid=True)
    fill(page, "#thing-name", MARKUP)
    page.click("#thing-solid")
    wait_for(daemon, MARKUP, position=[1.6, 0.525, -2.1], solid=False)

    page.find("#store [value='copy of agent']").send_keys(ENTER)
    fill(page, "#thing-x", "-3")
    fill(page, "#thing-z", "4")
    fill(page, "#thing-yaw", "270")
    page.click("#room-things [value=agent]")
    page.press(RIGHT, "r")
    wait_for(daemon, "agent", position=[0.1, 0, 0], yaw=15)
    daemon.ok("/character/agent/reset")
    assert warns_on_leaving(page) and page.box("#unsaved") and not page.find_all("aside img")

    page.download_to(tmp_path / "downloads")
    page.click("#room-things [value=agent-2]")
    page.click("#thing-name")
    page.press(CONTROL, "a", RELEASE, "ben", CONTROL, "s")
    text = downloaded(tmp_path / "downloads").read_text(encoding="utf-8")
    assert not warns_on_leaving(page) and "<!-- kept -->" in text
    again = serve(text)
    assert list(objects(again)) == [MARKUP] and again.status()["cues"][0]["name"] == "hello"
    wait_for(again, MARKUP, **objects(daemon)[MARKUP])
    wait_for(again, "agent", position=[0.1, 0, 0], yaw=15)
    wait_for(again, "ben", position=[-3, 0, 4], yaw=-90)


def test_bad_entries_change_nothing(page, serve):
    daemon = serve(CRATE + STILL)
    before = objects(daemon)
    page.open(daemon.url + EDITOR)
    page.click("#room-things [value=crate]")
    for field, text, reason in [("width", "-1", "from 0 up"), ("x", "far", 'not "far"'),
                                ("name", "agent", "already called"), ("z", "1e9", "1e+09"),
                                ("name", "ü" * 20 + "語" * 80, "limit of 255 bytes")]:
        page.click("#room-things [value=crate]")
        fill(page, f"#thing-{field}", text)
        page.wait_for_text("#notice", reason)
    page.wait(lambda: page.text("#room-things") == "agentcrate", "the list")
    assert objects(daemon) == before and not warns_on_leaving(page)


def test_a_removal_is_undone_or_confirmed(page, serve):
    daemon = serve(CRATE + STILL)
    before = objects(daemon)
    page.open(daemon.url + EDITOR)
    page.find("#room-things [value=crate]").send_keys(ENTER, DELETE)
    harness.wait_until(lambda: not objects(daemon))
    page.click("#undo")
    harness.wait_until(lambda: objects(daemon) == before)

    page.click("#room-things [value=agent]")
    page.find("#thing-remove").click()
    page.driver.switch_to.alert.dismiss()
    assert character(daemon)
    page.find("#thing-remove").click()
    page.driver.switch_to.alert.accept()
    harness.wait_until(lambda: not character(daemon))


def test_unsaved_changes_outlast_the_page_and_the_daemon(page, serve, tmp_path):
    body = f'<web port="{harness.free_port()}"/>{STILL}'
    daemon = serve(body)
    harness.wait_until(lambda: daemon.status()["time"] > 1)
    page.open(daemon.url + EDITOR)
    page.click("#store [value=chair]")
    page.wait(lambda: page.run("return sessionStorage.length"), "the page's copy")
    page.open(daemon.url + EDITOR)
    assert warns_on_leaving(page) and not page.find("#rescue").is_displayed()

    daemon.stop()
    page.box("#rescue")
    serve(body)
    page.find("#link.good")
    page.download_to(tmp_path / "downloads")
    page.click("#rescue-save")
    assert '<object id="chair"' in downloaded(tmp_path / "downloads").read_text()
    assert not warns_on_leaving(page) and not page.find("#rescue").is_displayed()
    ignore_lost_connections(page)


def test_dragging(page, serve):
    daemon = serve(CRATE + STILL)
    page.resize(800, 440)
    page.open(daemon.url + "/?tab=room")

    def drag(selector, right, down):
        x, y = settled(page, selector)
        return lambda: page.drag((x, y), (x + right, y + down))

    x, y, z = after(daemon, "crate", "position", drag(label("object crate"), 0, 25))
    assert y == pytest.approx(0.3) and z > 0.1
    width, height, depth = after(daemon, "crate", "size", drag("#handles .height", 0, -20))
    assert (width, depth) == (1, 1) and height > 0.7
    assert objects(daemon)["crate"]["position"][1] == pytest.approx(height / 2)
    assert after(daemon, "crate", "size", drag("#handles .resize", -30, 0))[0] > 1.1
    assert after(daemon, "crate", "rotation", drag("#handles .turn", 60, 10))[1] > 0.1
    page.click("#thing-y")
    page.press(CONTROL, "a", RELEASE, "0.9")
    x, y, z = after(daemon, "agent", "position", drag(label("character agent"), 40, 0))
    assert x > 0.1 and y == 0 and objects(daemon)["crate"]["position"][1] == pytest.approx(0.9)
    assert after(daemon, "agent", "yaw", drag("#handles .turn", 50, 0)) > 10

    page.drag(page.middle("#store [value=chair]"), (400, 300), (150, 330))
    place = harness.wait_until(lambda: objects(daemon).get("chair"))["position"]
    x, y = settled(page, label("object chair"))
    assert abs(x - 150) < 20 and list(objects(daemon)) == ["crate", "chair"]
    page.drag((x, y), (x + 30, y + 30), "#bin")
    harness.wait_until(lambda: "chair" not in objects(daemon))
    page.click("#undo")
    wait_for(daemon, "chair", position=place)


def test_dragging_with_a_finger(page, serve):
    daemon = serve(CRATE + STILL)
    page.resize(360, 640, touch=True)
    page.open(daemon.url + "/?tab=room")
    assert page.run("return document.documentElement.scrollWidth") == 360
    x, y = settled(page, label("object crate"))
    moved = after(daemon, "crate", "position", lambda: page.touch((x, y), (x, y + 20), (x, y + 40)))
    assert moved[2] > 0.1
    page.touch(page.middle("#store [value=wall]"), (100, 380), (100, 290))
    wait_for(daemon, "wall", size=[2, 2, 0.1])


def test_the_focus_stays_on_a_thing_as_others_come_and_go(page, serve):
    daemon = serve(CRATE + STILL)
    page.open(daemon.url + EDITOR)
    page.click("#room-things [value=crate]")
    daemon.ok("/spawn", "copy", "agent")
    page.find("#room-things [value=copy]")
    assert page.run("return document.activeElement.value") == "crate"
    assert [each.get_property("value") for each in page.find_all("#room-things button")] == [
        "agent", "copy", "crate"]
