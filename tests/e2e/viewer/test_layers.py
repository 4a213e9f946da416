"""The Layers tab."""

import pytest

import harness
from .helpers import END, ENTER, HOME, NO_PICTURE, character, count_of, picture

pytestmark = pytest.mark.toolchain

LAYERS = NO_PICTURE + "&tab=layers"
FIRST_COLOUR, SECOND_COLOUR = (0x56, 0xB4, 0xE9), (0xE6, 0x9F, 0x00)


def test_sliders_change_the_daemon_and_follow_it(page, daemon):
    page.open(daemon.url + LAYERS)
    page.find("#parameters [aria-label=speed]").send_keys(END)
    harness.wait_until(lambda: character(daemon)["parameters"][0]["value"] >= 1.3)
    page.find("[aria-label='base weight']").send_keys(HOME)
    harness.wait_until(lambda: character(daemon)["layers"][0]["weight"] == 0)
    page.find("#layers li:nth-child(2) summary").send_keys(ENTER)
    page.find("[aria-label='greta LeftArm']").send_keys(HOME)
    harness.wait_until(lambda: character(daemon)["layers"][1]["parts"]["LeftArm"] == 0)

    daemon.ok("/character/agent/layer/action/weight", 0.25, 0)
    page.wait(lambda: page.value("[aria-label='action weight']") == "0.25")


def test_a_refused_slider_goes_back(page, serve):
    daemon = serve('<character name="agent"><layer name="old"/></character>')
    page.open(daemon.url + LAYERS)
    page.run("window.fetch = () => new Promise((resolve) => (window.held = resolve))")
    page.wait(lambda: page.run("return window.held !== undefined"), "the last status")
    daemon.config.write_text(daemon.config.read_text().replace("old", "new"))
    daemon.ok("/reload")
    page.find("[aria-label='old weight']").send_keys(HOME)
    page.wait_for_text("#notice", 'unknown layer "old"')
    assert page.value("[aria-label='old weight']") == "1"


def test_a_slider_does_not_linger_for_another_character(page, daemon):
    daemon.ok("/spawn", "copy", "agent")
    page.open(daemon.url + LAYERS)
    assert page.run("""
        const slider = () => document.querySelector("[aria-label='base weight']");
        slider().value = 0;
        slider().dispatchEvent(new Event("input"));
        character.value = "copy";
        character.dispatchEvent(new Event("change"));
        return slider().value;""") == "1"
    harness.wait_until(lambda: character(daemon)["layers"][0]["weight"] == 0)
    page.find("[aria-label='greta weight']").send_keys(HOME)
    harness.wait_until(lambda: character(daemon, "copy")["layers"][1]["weight"] == 0)
    assert character(daemon)["layers"][1]["weight"] == 1


def test_skeleton_has_the_colour_of_its_owner(page, serve):
    layers = '<layer name="a" motion="idle"/><layer name="b"/>'
    daemon = serve(f'<character name="agent">{layers}</character>')
    page.open(daemon.url + "/?skeleton&guides=off&tab=layers")
    page.wait(lambda: count_of(picture(page), FIRST_COLOUR) > 100, "the first layer's colour")
    assert count_of(picture(page), SECOND_COLOUR) < 20
    page.find("#motion-mode [value=loop]").click()
    page.find("#motions button[value=walk]").send_keys(ENTER)
    page.wait_for_text("#layers li:nth-child(2)", "walk")
    page.wait(lambda: count_of(picture(page), SECOND_COLOUR) > 100, "the second layer's colour")
