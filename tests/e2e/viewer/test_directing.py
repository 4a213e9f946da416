"""The Direct tab."""

import pytest

import harness
from .helpers import END, ENTER, NO_PICTURE, SHIFT, TAB, character, fill

pytestmark = pytest.mark.toolchain

ROOM = """
  <object id="chair" x="0.9" y="0.225" z="0.3" yaw="-90" width="0.45" height="0.45" depth="0.45"/>
  <object id="cup" x="-0.3" y="1.2" z="0.4"/>
  <character name="agent"/>
  <character name="ben" x="-0.5" z="1.5" yaw="180"/>
"""
MACHINE = """<character name="agent">
  <machine name="moods" start="calm">
    <state name="calm" motion="idle"/><state name="greeting" motion="wave"/>
    <transition from="calm" to="greeting" trigger="greet"/>
  </machine>
  <layer name="base" machine="moods"/>
</character>"""


def direct(page, thing, action):
    page.click(f"#targets [value={thing}]")
    page.click(f"#actions [value='{action}']")


def test_what_can_be_done_with_a_thing(page, serve):
    daemon = serve(ROOM)
    events = daemon.subscribe()
    page.open(daemon.url + NO_PICTURE)
    assert page.text("#targets") == "benchaircup"
    direct(page, "cup", "Reach for")
    assert "Sit on" not in page.text("#actions")
    events.wait_for_event(name="reach", id="right", state="arrived", detail="cup")
    direct(page, "chair", "Point at")
    events.wait_for_event(name="reach", id="left", state="arrived", detail="chair")
    page.click("#own-actions [value='Lower hands']")
    for hand in ("left", "right"):
        events.wait_for_event(name="reach", id=hand, state="released")

    direct(page, "cup", "Look at")
    assert harness.wait_until(lambda: character(daemon).get("gaze")) == pytest.approx(
        [-0.3, 1.2, 0.4])
    page.click("#own-actions [value='Stop looking']")
    harness.wait_until(lambda: not character(daemon)["looking"])
    direct(page, "ben", "Turn to")
    events.wait_for_event(name="turn", state="arrived")
    direct(page, "ben", "Walk to")
    events.wait_for_event(name="walk", state="arrived")
    direct(page, "chair", "Sit on")
    events.wait_for_event(name="posture", state="seated", detail="chair")
    page.click("#own-actions [value=Stand]")
    events.wait_for_event(name="posture", state="standing")


def test_the_body_by_itself(page, serve):
    daemon = serve(ROOM)
    page.open(daemon.url + NO_PICTURE)
    daemon.ok("/character/agent/param/speed", 1)
    page.wait(lambda: page.value("[aria-label=speed]") == "1", "a walk on the spot")
    page.click("#own-actions [value=Halt]")
    harness.wait_until(lambda: character(daemon)["parameters"][0]["value"] == 0)
    page.click("#more summary")
    fill(page, "#walk-z", "-40")
    harness.wait_until(lambda: character(daemon)["walking"])
    page.click("#own-actions [value=Halt]")
    page.wait_for_text("#log", "walk interrupted")
    page.find("[aria-label='idle life']").send_keys(END)
    harness.wait_until(lambda: character(daemon)["alive"] == 2)
    before = daemon.status()["osc"]
    page.click("#own-actions [value=Nod]")
    harness.wait_until(lambda: daemon.status()["osc"]["commands"] > before["commands"])
    assert daemon.status()["osc"]["commands_refused"] == 0


def test_triggers_and_states(page, serve):
    page.open(serve(MACHINE).url + NO_PICTURE)
    assert page.text("#states") == "basecalm" and "greet" not in page.text("#parameters")
    page.find("#triggers [value=greet]").send_keys(ENTER)
    page.wait_for_text("#states", "greeting")


@pytest.mark.parametrize("tab, last", [("direct", "#own-actions"), ("layers", "#motions")])
def test_the_focus_is_never_covered(page, daemon, tab, last):
    page.resize(700, 300)
    page.open(f"{daemon.url}{NO_PICTURE}&tab={tab}")
    page.find(f"{last} button").send_keys(SHIFT, TAB)
    while page.run("return document.activeElement.id") != "character":
        assert page.run("""
            const focus = document.activeElement, box = focus.getBoundingClientRect();
            return focus.contains(document.elementFromPoint(box.x + box.width / 2, box.y + 2))""")
        page.press(SHIFT, TAB)
