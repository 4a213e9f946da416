"""The Godot addon's body, room and example, against the real daemon."""
import xml.etree.ElementTree

import numpy as np
import pytest

from harness import wait_until

from . import figures
from .engine import ENGINE, LOOP, attach, latest

pytestmark = pytest.mark.toolchain

AGENT = "/character/agent/"
STILL = [0, 0, 0]
SOLID, SEAT = "animblend_solid", "animblend_seat"
CHAIR = [[0, 0.225, 0, 0.5, 0.45, 0.5], [0, 0.7, -0.23, 0.5, 0.5, 0.04]]
LEFT = 0


def objects(daemon):
    """By id, the attributes that the daemon gives each."""
    scene = xml.etree.ElementTree.fromstring(daemon.get("/scene.xml"))
    return {each.get("id"): each.attrib for each in scene.iter("object")}


def until_object(daemon, name, solid, centre, size=STILL):
    def is_so():
        found = objects(daemon).get(name)
        numbers = found and [float(found.get(key, 0))
                             for key in ("x", "y", "z", "width", "height", "depth")]
        return (found and (found.get("solid") == "on") == solid and
                numbers == pytest.approx([*centre, *size], abs=1e-3))

    wait_until(is_so)


def outcomes(godot):
    state = godot.until(lambda state: not any(each["waiting"] for each in state["requests"]))
    return [each["state"] for each in state["requests"]]


def character(daemon):
    return daemon.status()["characters"][0]


def test_anyones_reset_returns_to_the_nodes_place(godot, daemon):
    attach(godot, daemon, at=[1, 0, 2])
    wait_until(lambda: character(daemon)["position"] == [1, 0, 2])
    daemon.ok(AGENT + "place", 5, 0, 5)
    godot.until(lambda state: state["root"]["t"] == [5, 0, 5])
    daemon.ok(AGENT + "reset")
    godot.until(lambda state: state["root"]["t"] == [1, 0, 2])

    godot.call("set_home", [3, 0, 4], 90)
    godot.call("reset")
    godot.until(lambda state: state["root"]["t"] == [3, 0, 4])

    godot.call("place", [6, 0, 6], 0)
    godot.ask("reset_and_deactivate")
    godot.until(lambda state: not state["live"] and state["root"]["t"] == [3, 0, 4])
    godot.ask("set_active", True)
    godot.until_live()

    godot.configure(root_owner=ENGINE)
    godot.ask("move", "root", [7, 0, 8], 0, STILL)
    wait_until(lambda: daemon.ok(AGENT + "reset") == [] and
               latest(daemon, "frame")["root"]["t"] == [7, 0, 8])


def test_another_program_can_name_the_camera_and_release_the_gaze(godot, daemon):
    attach(godot, daemon)
    godot.ask("add_camera", "first")
    godot.ask("move", "first", [0, 1.5, 2], 0, STILL)
    until_object(daemon, "camera", False, [0, 1.5, 2])
    godot.call("look_at_node", "first")
    wait_until(lambda: character(daemon)["looking"])
    assert list(objects(daemon)) == ["camera"]

    daemon.ok(AGENT + "look")
    godot.ask("move", "first", [1, 1.5, 2], 0, STILL)
    until_object(daemon, "camera", False, [1, 1.5, 2])
    godot.ask("add_camera", "second")
    until_object(daemon, "camera", False, STILL)
    assert not character(daemon)["looking"]


@pytest.mark.parametrize("kind", ["mesh", "csg", "collision"])
def test_a_solid_is_shared_with_its_bounds_while_it_is_there(godot, daemon, kind):
    attach(godot, daemon)
    boxes = [[0, 0.7, 0, 1.6, 0.1, 0.8], [0.5, 0.3, 0, 0.1, 0.6, 0.1]]
    for key in ("table", "twin"):
        godot.ask("add_boxes", key, "Table é", SOLID, kind, boxes)
    godot.ask("move", "twin", [1, 0, 2], 90, STILL)
    until_object(daemon, "Table é", True, [0, 0.375, 0], [1.6, 0.75, 0.8])
    until_object(daemon, "Table é-2", True, [1, 0.375, 2], [1.6, 0.75, 0.8])
    assert float(objects(daemon)["Table é-2"]["yaw"]) == pytest.approx(90, abs=0.1)

    godot.ask("leave_group", "twin", SOLID)
    wait_until(lambda: objects(daemon)["Table é-2"].get("solid") != "on")
    godot.ask("destroy", "twin")
    wait_until(lambda: list(objects(daemon)) == ["Table é"])
    assert godot.ask("state")["problems"] == []
    godot.ask("destroy", "root")
    wait_until(lambda: not objects(daemon))


def test_a_seat_leaves_out_its_back_and_is_sat_on(godot, daemon):
    attach(godot, daemon, at=[0, 0, 0.5])
    godot.ask("add_boxes", "chair", "Chair", SEAT, "mesh", CHAIR)
    until_object(daemon, "Chair", True, [0, 0.225, 0], [0.5, 0.45, 0.5])
    godot.call("sit_on", "chair")
    assert outcomes(godot) == ["finished"]
    godot.call("stand")
    assert outcomes(godot) == ["finished"] * 2
    assert godot.ask("state")["signals"] == [["connected"], ["seated", "Chair"], ["stood"]]


def test_each_request_gets_its_own_ending(godot, daemon):
    attach(godot, daemon)
    godot.ask("add_boxes", "wall", "Wall", SOLID, "mesh", [[9, 1, 0, 2, 2, 2]])
    daemon.ok(AGENT + "walk", -50, 0)
    godot.call("walk_to", [0, 0, -50])
    godot.call("walk_to", [9, 0, 0])
    assert outcomes(godot) == ["interrupted", "failed"]
    godot.call("walk_to", "nobody")
    godot.call("walk_to", 7)
    godot.call("place", STILL, 0)
    godot.ask("move", "target", [0.3, 1.3, 0.4], 0, STILL)
    godot.call("turn_to", "target")
    assert outcomes(godot)[2:] == ["failed", "failed", "finished"]
    state = godot.ask("state")
    assert "nobody" in state["requests"][2]["detail"] and "Node3D" in state["requests"][3]["detail"]
    assert figures.degrees_apart(state["root"]["r"], figures.turn((0, 1, 0), 36.87)) < 2
    assert not state["busy"]

    godot.call("walk_to", [0, 0, 50])
    godot.call("halt")
    godot.call("play", "wave", "action", LOOP)
    godot.call("play", "wave")
    godot.call("stop_layer")
    assert outcomes(godot)[5:] == ["interrupted", "finished", "interrupted"]
    godot.call("walk_to", [0, 0, 50])
    daemon.stop()
    assert outcomes(godot)[8:] == ["failed"]


def test_hands_go_to_nodes(godot, daemon):
    attach(godot, daemon)
    godot.ask("move", "target", [-0.2, 1.2, 0.4], 0, STILL)
    godot.call("reach_for", [-0.3, 1, 0.3])
    godot.call("reach_for", "target")
    godot.call("point_at", [3, 1, 3], LEFT)
    assert outcomes(godot) == ["interrupted", "finished", "finished"]
    bones = godot.bones()
    palm = np.mean([bones[name]["t"] for name in ("RightHand", "RightHandMiddle1")], axis=0)
    assert palm == pytest.approx([-0.2, 1.2, 0.4], abs=0.02)
    assert sorted(godot.ask("state")["signals"][1:]) == [["hand_arrived", 0], ["hand_arrived", 1]]

    godot.call("reach_for", [0, 1, 9])
    assert outcomes(godot)[3] == "failed"
    events = daemon.subscribe()
    godot.call("release_hand", LEFT)
    events.wait_for_event(name="reach", id="left", state="released")


def test_another_characters_node_stands_for_that_character(godot, serve):
    daemon = serve('<character name="agent"/><character name="ben"/>')
    attach(godot, daemon, character="ben", at=[0, 0, 0.9], yaw=180)
    godot.ask("set_aside", "other")
    attach(godot, daemon)
    events = daemon.subscribe()
    godot.call("shake_hands", "other")
    assert events.wait_for_event(name="reach", character="agent").detail.startswith("ben")
    assert not objects(daemon)


def test_triggers_cues_and_their_signals(godot, serve):
    daemon = serve('''<cue name="greet">0 /character/agent/trigger/go</cue>
        <character name="agent">
          <machine name="moods">
            <state name="calm" motion="idle"/><state name="glad" motion="wave"/>
            <transition from="calm" to="glad" trigger="go"/>
            <transition from="glad" to="calm" trigger="back"/>
          </machine>
          <layer name="base" machine="moods"/>
        </character>''')
    attach(godot, daemon)
    godot.call("cue", "greet")
    godot.call("cue", "gret")
    assert outcomes(godot) == ["finished", "failed"]
    godot.until(lambda state: ["state_entered", "glad"] in state["signals"])
    events = daemon.subscribe()
    godot.call("set_trigger", "back")
    godot.call("nod")
    godot.call("mark", "trial 3")
    state = godot.until(lambda state: state["signals"][-1] == ["state_entered", "calm"])
    assert ["cue_finished", "greet"] in state["signals"] and len(state["problems"]) == 1
    events.wait_for_event(name="mark", detail="trial 3")


@pytest.mark.parametrize("engine", ["godot"], indirect=True)
def test_markers_and_arrivals_have_signals(engine, scripted):
    engine.build(figures.imported(scripted.joints, 1), scripted.port)
    engine.until_live()
    scripted.send_event(scripted.now(), "marker", "action", "passed", "contact")
    scripted.send_event(scripted.now(), "walk", "", "arrived", "")
    engine.until(lambda state: state["signals"][1:] == [["marker_passed", "contact"], ["arrived"]])


@pytest.mark.parametrize("far", [[4, 0, 0, 0], [0.5, 0, 0, 0], [0, 0, 0, 90]])
def test_another_programs_place_is_a_cut(godot, serve, far):
    daemon = serve(root='rate="30"')
    attach(godot, daemon)
    wait_until(lambda: len(godot.ask("history")) > 10)
    for place in (far, [0, 0, 0, 0]) * 2:
        daemon.ok(AGENT + "place", *place)
        godot.history_past(latest(daemon, "frame")["time"] + 0.1)
    seen = {(round(frame["root"][0], 3), round(frame["yaw"])) for frame in godot.ask("history")}
    assert seen == {(0, 0), (far[0], far[3])}


def test_a_walk_is_not_cut(godot, serve):
    daemon = serve(root='rate="10"')
    attach(godot, daemon)
    daemon.ok(AGENT + "walk", 0, 50, 3)
    godot.until(lambda state: state["root"]["t"][2] > 2)
    places = [frame["root"][2] for frame in godot.ask("history") if frame["root"][2] > 0.1]
    assert len(set(places)) > 0.4 * len(places)


def test_the_example_walks_round_the_table_shakes_hands_and_sits(godot, daemon):
    events = daemon.subscribe()
    godot.ask("build_example", daemon.ports["web"])
    for name, state in (("walk", "arrived"), ("reach", "arrived"), ("posture", "seated")):
        events.wait_for_event(name=name, state=state)
    state = godot.until(lambda state: ["seated", "Chair"] in state["signals"])
    assert state["problems"] == [] and state["unbound"] == []
    table = objects(daemon)["Table"]
    centre, size = ([float(table.get(key, 0)) for key in keys]
                    for keys in ("xz", ("width", "depth")))
    path = np.array([frame["root"] for frame in godot.ask("history")])[:, ::2] - centre
    assert path[0, 1] < 0 < path[:, 1].max()
    assert (abs(path) - np.divide(size, 2)).max(axis=1).min() > 0.2

    for button in ("Look at me", "Reset", "Wave"):
        godot.ask("press", button)
    events.wait_for_event(name="motion", state="started", detail="wave")
    godot.until(lambda state: state["root"]["t"] == pytest.approx([-0.2, 0, -2]))
