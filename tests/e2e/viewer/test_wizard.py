"""The wizard's panel."""

import pytest

import harness
from browser import Browser
from .helpers import ESCAPE, character, fill, open_tab, record_commands

pytestmark = pytest.mark.toolchain

STUDY = """
  <recordings folder="trials"/>
  <character name="agent"/>
  <cue name="leave" key="L">
    0    /character/agent/walk 0 -90
    500  /mark late
  </cue>
  <cue name="&lt;b>a/b" key="1">0 /mark "&lt;i>one"</cue>
"""


def is_running(daemon):
    return daemon.status()["cues"][0]["running"] and character(daemon)["walking"]


def test_a_study_on_a_phone_without_webgl(serve, tmp_path):
    daemon = serve(STUDY)
    with Browser(flags=["--disable-3d-apis"]) as phone:
        phone.resize(360, 640, touch=True)
        phone.open(daemon.url)
        assert "no WebGL" in phone.text("#notice")
        phone.touch(phone.middle("#tabs label:has([value=wizard])"))
        left, top, right, bottom = phone.box("#cues button")
        assert right - left > 140 and bottom - top > 60 and phone.text("#cues kbd") == "L"
        assert phone.run("return document.documentElement.scrollWidth") == 360

        phone.touch(phone.middle("#record-start"))
        phone.box("#recording")
        phone.touch(phone.middle("#cues button"))
        phone.find("#cues .running")
        assert is_running(daemon)
        phone.touch(phone.middle("#stop-all"))
        phone.wait_for_text("#log", "cue leave interrupted")
        phone.wait_for_text("#log", "walk interrupted")
        fill(phone, "#mark-text", "she laughs")
        phone.touch(phone.middle("#marks button"))
        phone.wait(lambda: phone.text("#log").count("mark set: she laughs") == 2, "two marks")
        phone.touch(phone.middle("#record-stop"))
        phone.wait_for_text("#record-state", "Saved as")
        phone.wait(lambda: phone.value("#record-name") == "trial-2", "the next name")
        assert not phone.errors()

    harness.run("log", tmp_path / "trials/trial-1.abrec", "-o", tmp_path / "log.csv")
    assert (tmp_path / "log.csv").read_text().count("event,mark,,set,she laughs") == 2


def test_keys_run_cues_except_while_typing(page, serve):
    daemon = serve(STUDY)
    page.open(daemon.url + "/?wizard")
    sent = record_commands(page)
    page.click("#mark-text")
    page.press("l1")
    assert not sent()
    page.click("#log")
    page.press("l1")
    page.wait_for_text("#log", "mark set: <i>one")
    assert is_running(daemon) and not page.find_all("aside b, aside i")
    page.press(ESCAPE)
    harness.wait_until(lambda: not daemon.status()["busy"])

    open_tab(page, "direct")
    count = len(sent())
    page.press("l")
    assert len(sent()) == count


def test_the_panel_alone_loads_no_picture_and_says_why_it_cannot_record(page, daemon):
    page.open(daemon.url + "/?wizard")
    page.click("#record-start")
    page.wait_for_text("#record-state.bad", "no <recordings")
    loaded = page.run("return performance.getEntriesByType('resource').map((each) => each.name)")
    assert all(name.startswith(daemon.url) and "three" not in name for name in loaded)
