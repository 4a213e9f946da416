"""The Unity package in a room: its home, the objects that it shares, and the body's commands."""
import re
import struct

import pytest

from harness import ROOT, wait_until

from .engine import ENGINE
from .figures import IDENTITY, imported, turn

pytestmark = [pytest.mark.toolchain, pytest.mark.parametrize("engine", ["unity"], indirect=True)]

AGENT = "/character/agent/"
STILL = [0, 0, 0]
UP = (0, 1, 0)
PACKAGE = ROOT / "src/clients/unity"


def build(engine, scripted, **settings):
    engine.build(imported(scripted.joints, (-1, 1, 1)), scripted.port, **settings)
    engine.until_live()


def attach(engine, daemon):
    rig = wait_until(lambda: [line for line in daemon.watch(0.1) if line["type"] == "rig"])[0]
    engine.build(imported(rig["joints"], (-1, 1, 1)), daemon.ports["stream"], [rig["shapes"]])
    engine.until_live()


def sent(engine, scripted, ending):
    """The commands with that ending, once whatever was on its way has come."""
    engine.history_past(scripted.now() + 0.1)
    return [command for command in scripted.commands if command[0].endswith(ending)]


def ends(engine):
    """How each request ended, once all have."""
    state = engine.until(lambda state: not any(one["waiting"] for one in state["requests"]))
    return [f"{one['state']} {one['detail']}".strip() for one in state["requests"]]


def test_anyones_reset_returns_to_where_the_scene_put_it(engine, scripted):
    build(engine, scripted, at=[-1, 0, 2], yaw=-30)
    engine.call("place", [-7, 0, 7])
    scripted.expect(AGENT + "place", 7, 0, 7, 0)
    engine.history_past(scripted.now() + 0.1)
    scripted.obey(bytes(4), [AGENT + "reset"])
    engine.until(lambda state: state["root"]["t"] == pytest.approx([-1, 0, 2]))
    assert {round(frame["root"][2], 3) for frame in engine.ask("history")} == {2, 7}


def test_its_own_reset_goes_to_a_home_that_another_program_set(engine, scripted):
    build(engine, scripted, at=[-1, 0, 2])
    scripted.expect(AGENT + "home", 1, 0, 2, 0)
    scripted.obey(bytes(4), [AGENT + "home", 3, 0, 4, 0])
    engine.call("reset")
    engine.until(lambda state: state["root"]["t"] == pytest.approx([-3, 0, 4]))
    assert len(sent(engine, scripted, "place")) == 1


def test_a_reset_just_before_deactivation_is_not_lost(engine, scripted):
    build(engine, scripted, at=[-1, 0, 2])
    engine.call("place", [5, 0, 5])
    with scripted.lock:  # no frame shows the reset
        engine.call("reset")
        engine.ask("set_active", False)
    assert engine.ask("state")["root"]["t"] == pytest.approx([-1, 0, 2])


def test_the_home_follows_a_root_that_the_engine_owns(engine, scripted):
    build(engine, scripted, root_owner=ENGINE)
    engine.ask("move", "root", [-5, 0, 6], -45, STILL)
    scripted.expect(AGENT + "home", 5, 0, 6, 45)


def test_looking_is_one_command_and_then_the_objects_moves(engine, scripted):
    with scripted.lock:  # so the command comes before the connection
        engine.build(imported(scripted.joints, (-1, 1, 1)), scripted.port)
        engine.call("look_at", "target")
    for x in (1, 2):
        engine.ask("move", "target", [-x, 2, 3], 0, STILL)
        scripted.expect("/object/target", x, 2, 3, *IDENTITY)
    assert sent(engine, scripted, "look") == [[AGENT + "look", "target"]]
    assert scripted.commands.index([AGENT + "look", "target"]) > [
        command[0] for command in scripted.commands].index("/object/target")

    scripted.commands.clear()
    scripted.hang_up()
    scripted.expect(AGENT + "look", "target")
    engine.ask("destroy", "target")
    scripted.expect("/object/target/remove")
    assert len(sent(engine, scripted, "look")) == 1


def test_the_camera_has_a_name(engine, scripted):
    engine.add("Main Camera", at=[-1, 1.5, 3], Camera={}, MeshRenderer={})
    build(engine, scripted)
    scripted.expect("/object/camera", 1, 1.5, 3, *IDENTITY)
    engine.call("look_at", "Main Camera")
    scripted.expect(AGENT + "look", "camera")
    engine.configure(camera_name="")
    scripted.expect("/object/camera/remove")


def test_marked_things_are_shared_with_their_bounds_until_they_go(engine, scripted):
    engine.add("table", at=[-1, 0, 2], turn=turn(UP, -90), AnimblendObject={})
    engine.add("top", "table", at=[0, 0.7, 0], size=[2, 0.1, 1], MeshRenderer={})
    engine.add("leg", "table", at=[0, 0.35, 0], size=[0.1, 0.7, 0.1], MeshRenderer={})
    engine.add("wall", at=[0, 0, 9], BoxCollider={"center": [0, 1, 0], "size": [4, 2, 0.2]},
               AnimblendObject={"objectName": "table"})
    # It lies on its back, as from Blender, and is 0.9 m high with its own back.
    engine.add("chair", at=[-3, 0.45, 0], turn=turn((1, 0, 0), -90), size=[0.4, 0.5, 0.9],
               MeshRenderer={}, AnimblendObject={"seat": True})
    build(engine, scripted)
    scripted.expect("/object/table", 1, 0.375, 2, 0, 0.707, 0, 0.707, 2, 0.75, 1)
    scripted.expect("/object/table-2", 0, 1, 9, *IDENTITY, 4, 2, 0.2)
    scripted.expect("/object/chair", 3, 0.225, 0, *IDENTITY, 0.4, 0.45, 0.5)
    assert [command[1] for command in sent(engine, scripted, "solid")] == [1, 1, 1]
    engine.ask("wake", "wall", False)
    assert sent(engine, scripted, "remove") == [["/object/table-2/remove"]]
    engine.ask("set_active", False)
    scripted.expect("/object/table/remove")


def test_commands_name_their_targets(engine, scripted):
    build(engine, scripted)
    for call, command in [
        (("walk_to", "target"), ("walk", "target")),
        (("turn_to", [-1, 0, 2]), ("turn", 1, 2)),
        (("reach_for", "J_head", "Left", "Offer"), ("reach/left", "agent.head", "offer")),
        (("point_at", "root"), ("point/right", "agent")),
        (("do_shake_hands", "target"), ("reach/right", "target", "shake")),
        (("do_release_hands",), ("reach/left",)),
        (("do_set_trigger", "Wave left"), ("trigger/Wave%20left",)),
        (("do_switch_on", "Sitting"), ("param/Sitting", 1)),
        (("enter_state", "Idle"), ("layer/Base%20Layer/state", "Idle")),
        (("set_layer_weight", "Arms", 0.5), ("layer/Arms/weight", 0.5)),
        (("say_text", "Hello", "one"), ("say", "Hello", "one")),
        (("set_home", [-1, 0, 2], -90), ("home", 1, 0, 2, 90)),
    ]:
        engine.call(*call)
        scripted.expect(AGENT + command[0], *command[1:])
    engine.call("sit_on", None)
    assert engine.until_problem("needs a target")["requests"][-1]["state"] == "failed"


def test_a_long_clip_is_spoken_whole(engine, scripted):
    build(engine, scripted)
    engine.call("speak", {"length": 1 << 16, "channels": 2, "rate": 44100}, "one")
    scripted.expect(AGENT + "speak/close", "one")
    assert sent(engine, scripted, "open") == [[AGENT + "speak/open", "one", 44100, 2]]
    heard = b"".join(command[2] for command in sent(engine, scripted, "write"))
    assert heard == 2 * struct.pack("<65536H", *range(1 << 16))
    engine.call("speak", {"length": 9, "channels": 1, "rate": 8000, "compressed": True})
    assert engine.until_problem("Decompress On Load")["requests"][1]["state"] == "failed"


def test_each_request_has_its_own_end_and_the_inspector_hears_it(engine, serve):
    attach(engine, serve('<cue name="note">0 /mark "here"</cue><character name="agent"/>'))
    engine.add("rock", at=[0, 0.5, 9], MeshRenderer={}, AnimblendObject={})
    engine.call("walk_to", [0, 0, -20])
    engine.call("walk_to", [0, 0, 0.1])
    engine.call("cue", "note")
    engine.call("cue", "nite")
    engine.call("speak", {"length": 800, "channels": 1, "rate": 8000}, "one")
    engine.call("reach_for", "rock")
    assert [end.split(": ")[0] for end in ends(engine)] == [
        "interrupted", "finished", "finished", "failed /cue/nite", "finished",
        "failed rock is out of reach"]
    engine.call("walk_to", [0, 0, 9])
    assert re.match("failed .*rock", ends(engine)[-1])
    wait_until(lambda: sorted(engine.ask("heard_so_far")) == [
        "arrived", *["awaited Failed"] * 3, *["awaited Finished"] * 3, "awaited Interrupted",
        "connected", "cueFinished note", "requestEnded one", "speechEnded", "speechStarted"])


def test_a_room_stays_until_its_last_character_leaves(engine, serve):
    daemon = serve('<character name="agent"/><character name="other"/>')
    attach(engine, daemon)
    engine.add("guest", at=[2, 0, 0],
               AnimblendCharacter={"port": daemon.ports["stream"], "character": "other"})
    engine.add("other", at=[0, 0.5, 5], MeshRenderer={}, AnimblendObject={})

    def objects():
        return [thing["id"] for thing in daemon.status()["objects"]]

    wait_until(lambda: daemon.status()["characters"][1]["position"][0] == -2)
    engine.call("turn_to", "guest")
    assert ends(engine) == ["finished"] and objects() == ["other-2"]
    engine.ask("wake", "guest", False)
    engine.call("turn_to", "other")
    assert ends(engine) == ["finished"] * 2
    engine.ask("set_active", False)
    wait_until(lambda: objects() == [])


def load_scene(engine, path, port):
    """Builds as much of a .unity file as the stand-in has, with its references."""
    scripts = {re.search(r"guid: (\w+)", meta.read_text())[1]: meta.name.split(".")[0]
               for meta in PACKAGE.rglob("*.cs.meta")}
    objects = {number: (kind, dict(re.findall(r"^  (\w+): (.*)", body, re.M))) for
               number, kind, body in re.findall(r"&(\d+)\n(\w+):\n((?: .*\n)+)", path.read_text())}

    def owner(reference):
        fields = objects[re.search(r"\d+", reference)[0]][1]
        return fields.get("m_Name") or owner(fields["m_GameObject"])

    things = {}
    for kind, fields in objects.values():
        if kind == "Transform":
            name = owner(fields["m_GameObject"])
            things[name] = []
            engine.ask("add_thing", name, None, *(
                [float(number) for number in re.findall(r": ([^,}]+)", fields["m_Local" + key])]
                for key in ("Position", "Rotation", "Scale")))
        elif kind in ("MonoBehaviour", "Camera", "MeshRenderer"):
            things[owner(fields["m_GameObject"])].append((kind, fields))
    for name, components in things.items():
        for kind, fields in components:
            kind = scripts[fields["m_Script"].split()[3][:-1]] if "m_Script" in fields else kind
            values = {key: owner(value) if "fileID" in value else int(value)
                      for key, value in fields.items() if not re.match("m_|serialized", key)}
            engine.ask("add_component", name, kind,
                       values | ({"port": port} if kind == "AnimblendCharacter" else {}))
    engine.ask("adopt", "Agent")
    for name in reversed(things):
        engine.ask("wake", name, True)


def test_the_example_walks_round_the_table_shakes_hands_and_sits(engine, daemon):
    load_scene(engine, PACKAGE / "Samples~/Meeting/Meeting.unity", daemon.ports["stream"])
    wait_until(lambda: "handArrived right" in engine.ask("heard_so_far"))
    assert engine.ask("position_of", "Agent", "rightHand") == pytest.approx(
        engine.ask("position_of", "Player hand", "Player hand"), abs=0.12)
    wait_until(lambda: "seated" in engine.ask("heard_so_far"))
    assert engine.ask("position_of", "Agent", "hips") == pytest.approx([1.7, 0.55, 1.4], abs=0.15)
    beside = [abs(x) for x, _, z in (frame["root"] for frame in engine.ask("history"))
              if abs(z - 1.4) < 0.4]
    assert min(beside) > 1
    assert all("nothing here follows" in problem for problem in engine.ask("state")["problems"])
