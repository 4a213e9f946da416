"""The viewer in headless Chromium, against the daemon."""

import base64
import json
import subprocess

import numpy as np
import pytest

import greta
import harness
from browser import Browser

pytestmark = pytest.mark.toolchain

HOME, END, ENTER, LEFT = "\ue011", "\ue010", "\ue007", "\ue012"
STILL = '<character name="agent"><layer name="action"/></character>'
FIRST_COLOUR, SECOND_COLOUR = (0x56, 0xB4, 0xE9), (0xE6, 0x9F, 0x00)


@pytest.fixture(scope="module")
def chromium():
    with Browser() as browser:
        yield browser


@pytest.fixture
def page(chromium, serve):
    """It leaves before the daemon stops, so that the console holds only real errors."""
    chromium.resize(700, 400)
    chromium.errors()
    yield chromium
    errors = chromium.errors()
    chromium.driver.get("about:blank")
    assert not errors


def agent(daemon):
    return daemon.status()["characters"][0]


def picture(page):
    """The middle of the canvas, clear of the buttons around it."""
    size = page.find("#canvas").size
    return np.array(page.screenshot(), dtype=int)[90:size["height"] - 60, :size["width"]]


def figure(pixels):
    """Where the mannequin is: the studio around it is nearly grey."""
    return np.ptp(pixels, axis=2) > 50


def wait_for_change(page, before):
    page.wait(lambda: (abs(picture(page) - before).max(axis=2) > 40).sum() > 50, "a new picture")


def test_vectors_in_javascript():
    subprocess.run(["node", harness.ROOT / "tests/wire/vectors.test.mjs"], check=True)


def test_without_three_js_the_build_makes_a_page_that_says_so(tmp_path):
    subprocess.run(["cmake", "-S", harness.ROOT, "-B", tmp_path, "-DNPM=/bin/false"], check=True)
    assert [path.name for path in (tmp_path / "generated/web").iterdir()] == ["index.html"]
    assert "npm pack three@0." in (tmp_path / "generated/web/index.html").read_text()


def test_shows_the_avatar_its_motion_and_its_face(page, serve):
    daemon = serve(STILL)
    page.open(daemon.url)
    at_rest = picture(page)
    assert figure(at_rest).sum() > 1000 and not page.text("#log")
    assert (picture(page) == at_rest).all()
    page.find("#motions button[value=wave]").send_keys(ENTER)
    page.wait_for_text("#layers", "wave")
    daemon.ok("/character/agent/layer/action/hold", "sit_down")
    wait_for_change(page, at_rest)

    daemon.ok("/character/agent/layer/action/stop", 0)
    page.wait(lambda: (picture(page) == at_rest).all(), "the rest pose")
    page.find("#face").send_keys(ENTER)
    wait_for_change(page, at_rest)
    closed = picture(page)
    daemon.ok("/character/agent/shape/jawOpen", 1)
    wait_for_change(page, closed)


def test_camera_keys_and_clicks(page, serve):
    from selenium.webdriver import ActionChains

    def click(right, down):
        ActionChains(page.driver, duration=0).move_to_element_with_offset(
            page.find("#canvas"), right, down).click().perform()

    daemon = serve(STILL)
    page.open(daemon.url + "/?controls=off")
    before = picture(page)
    page.find("#canvas").send_keys(LEFT)
    wait_for_change(page, before)

    before = picture(page)
    daemon.ok("/character/agent/place", 100.5, 0, -40.5)
    page.wait(lambda: (picture(page) != before).any(), "the floor to move")
    assert (figure(before) != figure(picture(page))).sum() < figure(before).sum() / 10

    click(150, 100)
    harness.wait_until(lambda: agent(daemon)["position"][0] > 100.7)
    page.find("label:has(#click-looks)").click()
    click(-150, -80)
    harness.wait_until(lambda: agent(daemon)["looking"])


def test_sliders_change_the_daemon_and_follow_it(page, daemon):
    page.open(daemon.url)
    page.find("#parameters [aria-label=speed]").send_keys(END)
    harness.wait_until(lambda: agent(daemon)["parameters"][0]["value"] >= 1.3)
    page.find("[aria-label='base weight']").send_keys(HOME)
    harness.wait_until(lambda: agent(daemon)["layers"][0]["weight"] == 0)
    page.find("#layers li:nth-child(2) summary").send_keys(ENTER)
    page.find("[aria-label='greta LeftArm']").send_keys(HOME)
    harness.wait_until(lambda: agent(daemon)["layers"][1]["parts"]["LeftArm"] == 0)

    daemon.ok("/character/agent/layer/action/weight", 0.25, 0)
    page.wait(lambda: page.find("[aria-label='action weight']").get_property("value") == "0.25")


def test_skeleton_has_the_colour_of_its_owner(page, serve):
    def count(colour):
        pixels = picture(page)
        brightest = pixels.max(axis=2, keepdims=True)
        alike = abs(pixels / np.maximum(brightest, 1) - np.divide(colour, max(colour))) < 0.1
        return (alike & (brightest > 120)).all(axis=2).sum()

    layers = '<layer name="a" motion="idle"/><layer name="b"/>'
    daemon = serve(f'<character name="agent">{layers}</character>')
    page.open(daemon.url + "/?skeleton")
    page.wait(lambda: count(FIRST_COLOUR) > 100, "the first layer's colour")
    assert count(SECOND_COLOUR) < 20
    daemon.ok("/character/agent/layer/b/loop", "walk")
    page.wait(lambda: count(SECOND_COLOUR) > 100, "the second layer's colour")


def test_the_parts_of_a_stream_join_exactly(page, serve):
    daemon = serve('<character name="agent"/>')
    page.open(daemon.url)
    page.driver.execute_script("""
        const start = AudioBufferSourceNode.prototype.start;
        window.parts = [];
        AudioBufferSourceNode.prototype.start = function (when, offset) {
            window.parts.push([when, this.buffer.duration - offset]);
            start.call(this, when, offset);
        };""")
    page.find("#sound").click()
    daemon.ok("/character/agent/speak/open", "s", 16000)
    daemon.ok("/character/agent/speak/write", "s", bytes(2 * 16000 * 30))

    def gaps():
        """A busy machine may miss a part's start, so not all need be nothing."""
        parts = page.driver.execute_script("return window.parts")
        return [abs(later[0] - sum(earlier)) for earlier, later in zip(parts, parts[1:])]

    page.wait(lambda: sum(gap < 1e-9 for gap in gaps()) >= 2, "parts that join")


def test_fml_and_its_errors(page, serve, tmp_path):
    with greta.Greta(frames=50) as stand_in:
        ports = f'<greta fap="0" bap="0" audio="0" command="{stand_in.port}"/>'
        daemon = serve(f'<character name="agent">{ports}</character>')
        stand_in.connect(daemon)
        page.open(daemon.url)
        page.driver.execute_script("""
            const start = AudioBufferSourceNode.prototype.start;
            AudioBufferSourceNode.prototype.start = function (...times) {
                window.spokenSeconds = this.buffer.duration;
                start.apply(this, times);
            };""")
        page.find("#sound").click()
        page.find("#say").send_keys(ENTER)
        assert b"Hello there!" in stand_in.next().document
        page.wait_for_text("#fml-outcome", "finished")
        assert page.driver.execute_script("return window.spokenSeconds") == 2
        assert page.find("#sources .good")

    (tmp_path / "bad.xml").write_text("<fml-apml>\n<bml>é</b>\n</fml-apml>", encoding="utf-16")
    page.find("#fml-file").send_keys(str(tmp_path / "bad.xml"))
    page.wait_for_text("#fml-outcome", "opened bad.xml")
    page.find("#say").send_keys(ENTER)
    page.wait_for_text("#fml-outcome.bad", ":2: ")
    assert page.driver.execute_script(
        "return fml.value.slice(fml.selectionStart, fml.selectionEnd)") == "<bml>é</b>"


def test_names_are_text_and_a_rig_without_a_mesh_is_a_skeleton(page, serve, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    keys = np.array([0, 1, 0, 0, 0, 1, 0, 0, 0, 1], dtype="<f4").tobytes()
    (tmp_path / "stick.gltf").write_text(json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"name": markup, "children": [1]}, {"name": "top", "translation": [0, 1, 0]}],
        "buffers": [{"byteLength": 40, "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(keys).decode()}],
        "bufferViews": [{"buffer": 0, "byteLength": 40}],
        "accessors": [{"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 2,
                       "type": kind} for offset, kind in ((0, "SCALAR"), (8, "VEC4"))],
        "animations": [{"name": markup, "samplers": [{"input": 0, "output": 1}],
                        "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}],
    }))
    daemon = serve(
        '<character name="&lt;i>a/b" avatar="stick.gltf"><layer name="&lt;i>"/></character>')
    page.open(daemon.url)
    assert (picture(page).max(axis=2) > 130).sum() > 100
    page.find("#motions button").send_keys(ENTER)
    page.wait_for_text("#log", "<i>a/b motion <i> finished")
    assert markup in page.text("#motions") and not page.find_all("aside img, aside i")


def test_several_characters_in_a_small_window(page, daemon):
    page.resize(360, 560)
    page.open(daemon.url)
    daemon.ok("/spawn", "copy", "agent")
    page.find("#character option[value=copy]").click()
    page.find("[aria-label='base weight']").send_keys(HOME)
    harness.wait_until(lambda: daemon.status()["characters"][1]["layers"][0]["weight"] == 0)
    assert agent(daemon)["layers"][0]["weight"] == 1
    assert page.driver.execute_script("return document.documentElement.scrollWidth") == 360
    assert page.find("#canvas").size["height"] > 250
    daemon.ok("/remove", "copy")
    page.wait(lambda: page.find("#character").get_property("value") == "agent")


def test_reconnects(page, serve):
    body = f'<web port="{harness.free_port()}"/>{STILL}'
    daemon = serve(body)
    page.open(daemon.url)
    daemon.stop()
    page.wait_for_text("#link", "reconnecting")
    page.find("#canvas[aria-busy=true]")
    serve(body)
    page.find("#canvas[aria-busy=false]")
    assert all("ERR_" in error or "WebSocket" in error for error in page.errors())


@pytest.mark.parametrize("avatar", ["vrm/Godette-vrm0.vrm", "fbx/rocketbox-Female_Adult_01.fbx"])
def test_real_avatars(page, serve, data, avatar):
    daemon = serve(f'<character name="agent" avatar="{data}/assets/{avatar}"/>')
    page.open(daemon.url)
    columns = np.flatnonzero((picture(page)[:60].max(axis=2) > 100).any(axis=0))
    assert 100 < columns.min() < 175 and 195 < columns.max() < 270, "head and chest, in the middle"
    assert not page.text("#log")
    assert all("404" in error for error in page.errors())
