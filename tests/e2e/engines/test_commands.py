"""Commands, the root, events and speech, against a daemon that does as it is told."""
import pytest

from harness import wait_until

from . import figures
from .engine import ENGINE, LOOP
from .figures import degrees_apart, imported, turn

pytestmark = pytest.mark.toolchain

AGENT = "/character/agent/"
STILL = [0, 0, 0]
RATE = 8000


def build(engine, scripted, half_turn=1, **settings):
    bones = imported(scripted.joints, (engine.handedness * half_turn, 1, half_turn))
    engine.build(bones, scripted.port, [["jawOpen", "cheekPuff", "heavy"]], **settings)
    return engine.until_live()


def until_at(engine, point):
    return engine.until(lambda state: state["root"]["t"] == pytest.approx(engine.world(point)))


def test_commands_go_in_the_daemons_terms(engine, scripted):
    build(engine, scripted)
    for call, command in [
        (("say", "<bml>é</bml>", "one"), ("fml", "<bml>é</bml>", "one")),
        (("stop",), ("stop",)),
        (("stop", 0), ("stop", 0)),
        (("play", "wave"), ("layer/action/play", "wave")),
        (("play", "sit", "bas du corps/é", LOOP, 1),
         ("layer/bas%20du%20corps%2F%C3%A9/loop", "sit", 1)),
        (("stop_layer", "base", 2), ("layer/base/stop", 2)),
        (("set_param", "speed", 1.25), ("param/speed", 1.25)),
        (("set_part", "greta", "Arms", 0, 0.5), ("layer/greta/part/Arms", 0, 0.5)),
        (("look_at_point", engine.world([1, 2, 3])), ("look", 1, 2, 3)),
        (("look_at_node", None), ("look",)),
        (("walk_to", engine.world([4, 0, 5]), 2), ("walk", 4, 5, 2)),
        (("place", engine.world([1, 0, 2]), 90 * engine.handedness), ("place", 1, 0, 2, 90)),
        (("send", AGENT + "shape/blush", [1, "x"]), ("shape/blush", 1, "x")),
        (("reset",), ("reset",)),
    ]:
        engine.call(*call)
        scripted.expect(AGENT + command[0], *command[1:])


def test_commands_wait_until_the_connection_and_follow_the_placement(engine, scripted):
    build(engine, scripted, at=engine.world([1, 0, 2]))
    scripted.expect(AGENT + "place", 1, 0, 2, 0)
    with scripted.lock:  # no frame goes out meanwhile
        engine.ask("set_active", False)
        engine.until(lambda state: not state["live"])
        scripted.commands.clear()
        engine.ask("set_active", True)
        engine.call("walk_to", [0, 0, 5])
    scripted.expect(AGENT + "walk", 0, 5)
    moves = [command for command in scripted.commands if command[0].endswith(("place", "walk"))]
    assert moves == [[AGENT + "place", 1, 0, 2, 0], [AGENT + "walk", 0, 5]]


def test_moving_things_are_reported(engine, scripted):
    build(engine, scripted, shared_objects=["target"])
    engine.call("look_at_node", "target")
    for point in ([1, 2, 3], [4, 5, 6]):
        engine.ask("move", "target", engine.world(point), 90 * engine.handedness, STILL)
        scripted.expect("/object/target", *point, 0, 0.707, 0, 0.707)
    scripted.expect(AGENT + "look", "target")
    count = len(scripted.commands)
    engine.history_past(scripted.now() + 0.2)
    assert len(scripted.commands) == count
    engine.ask("destroy", "target")
    scripted.expect("/object/target/remove")
    assert [command[0] for command in scripted.commands].count(AGENT + "look") == 1


@pytest.mark.parametrize("half_turn", [1, -1])
def test_the_root_starts_where_the_scene_has_it_and_then_follows(engine, scripted, half_turn):
    scripted.root[:3] = [9, 0, 9]
    home = engine.world([1, 0, 2])
    build(engine, scripted, half_turn, at=home, yaw=30 * engine.handedness)
    scripted.expect(AGENT + "place", 1, 0, 2, 30 if half_turn == 1 else -150)
    for frame in engine.history_past(scripted.now() + 0.1):
        assert frame["root"] == pytest.approx(home)

    scripted.root = [3, 0, 4, *turn((0, 1, 0), 90)]
    until_at(engine, [3, 0, 4])
    bones = engine.bones()
    toes, foot = (engine.world(bones["J_left" + name]["t"]) for name in ("Toes", "Foot"))
    assert [toes[0] - foot[0], toes[2] - foot[2]] == pytest.approx([0.12, 0], abs=1e-3)

    engine.call("reset")
    rotation = until_at(engine, [1, 0, 2])["root"]["r"]
    assert degrees_apart(rotation, turn((0, 1, 0), 30 * engine.handedness)) < 0.01


def test_the_daemon_may_decide_where_it_starts(engine, scripted):
    scripted.root[:3] = [9, 0, 8]
    build(engine, scripted, place_on_connect=False)
    until_at(engine, [9, 0, 8])
    assert not any(command[0].startswith(AGENT) for command in scripted.commands)


def test_the_engine_may_own_the_root(engine, scripted):
    build(engine, scripted, root_owner=ENGINE)
    engine.ask("move", "root", STILL, 0, [0.9, 0, 1.2])
    scripted.expect(AGENT + "param/speed", 1.5, 0)
    scripted.commands.clear()
    engine.ask("move", "root", engine.world([500, 0, 6]), 45 * engine.handedness, STILL)
    scripted.expect(AGENT + "place", 500, 0, 6, 45)
    scripted.expect(AGENT + "param/speed", 0, 0)
    assert max(command[1] for command in scripted.commands if "speed" in command[0]) <= 1.5

    scripted.root = [0, 0, 0, *figures.IDENTITY]
    assert engine.history_past(scripted.now())[-1]["root"] == engine.world([500, 0, 6])
    engine.call("walk_to", STILL)
    engine.until_problem(" needs ")


def test_a_request_is_followed_to_its_end_in_step_with_the_frames(engine, scripted):
    build(engine, scripted)
    engine.call("say", "hello.xml", "one")
    assert engine.ask("state")["busy"]
    with scripted.lock:
        due = scripted.now() + 0.2
        scripted.send_event(due, "request", "one", "started", "")
        scripted.send_event(due, "request", "one", "pondering", "")
    state = engine.until(lambda state: state["requests"][0]["state"] == "started")
    assert state["busy"] and state["requests"][0]["waiting"]
    frames = engine.history_past(due)
    raised = next(i for i, frame in enumerate(frames) if frame["events"])
    assert frames[raised]["events"] == ["request one started", "request one pondering"]
    assert frames[raised]["time"] >= due - 1e-6

    scripted.send_event(scripted.now(), "request", "from GRETA", "started", "")
    scripted.send_event(scripted.now(), "request", "one", "interrupted", "stopped")
    state = engine.until(lambda state: not state["requests"][0]["waiting"])
    assert state["requests"] == [{"state": "interrupted", "detail": "stopped", "waiting": False}]
    assert state["busy"]
    scripted.send_event(scripted.now(), "request", "from GRETA", "finished", "")
    engine.until(lambda state: not state["busy"])


def test_refusals_are_reported(engine, scripted):
    scripted.refusals[AGENT + "fml"] = "line 2: no such element"
    build(engine, scripted)
    engine.call("say", "<bml>")
    state = engine.until_problem(AGENT + "fml: line 2: no such element")
    assert state["requests"][0]["state"] == "failed" and not state["busy"]
    engine.call("say", "x" * (1 << 20))
    assert engine.until_problem("1 MiB")["requests"][1]["state"] == "failed"
    engine.call("say", "y" * 200_000, "long")
    scripted.expect(AGENT + "fml", "y" * 200_000, "long")


@pytest.mark.parametrize("lead", [0.4, -5], ids=["ahead", "joined late"])
def test_speech_sounds_in_step_until_it_is_cancelled(engine, scripted, lead):
    build(engine, scripted)
    start = scripted.now() + lead
    scripted.send_audio(start, 100, 100 * 100, 0, [1, -2, 3])
    engine.until(lambda state: state["speaking"] and state["busy"])
    scripted.send_audio(start, 100, 100 * 100, 3, [4] * 9997)
    sound = wait_until(lambda: (sound := engine.ask("sound"))["samples"][-1] == 4 and sound)
    assert sound["samples"][:4] == [1, -2, 3, 4]
    assert sound["position"] == pytest.approx(engine.bones()["J_head"]["t"], abs=1e-4)
    wait_until(lambda: any(frame["speaking"] and frame["sound"] is not None and
                           abs(frame["sound"] - (frame["time"] - start)) < engine.sound_tolerance
                           for frame in engine.ask("history")))

    end = scripted.now() + 0.2
    scripted.cancel_audio(end)
    engine.until(lambda state: not state["speaking"])
    frames = engine.history_past(end)
    assert frames[-1]["sound"] is None
    assert all(frame["speaking"] for frame in frames if max(start, end - 0.1) < frame["time"] < end)
    assert not any(frame["speaking"] for frame in frames if frame["time"] < start - 1e-6)


def test_the_parts_of_a_stream_play_as_one_sound(engine, scripted):
    build(engine, scripted)
    start = round(scripted.now() + 0.5, 3)
    for part in (0, 1):
        scripted.send_audio(start + part, 100, 100, 0, [part + 1] * 100)
    engine.until(lambda state: state["speaking"])
    scripted.send_audio(start + 2, 100, 9000, 0, [3] * 9000)
    samples = wait_until(lambda: 3 in (samples := engine.ask("sound")["samples"] or []) and samples)
    assert samples[:300] == [1] * 100 + [2] * 100 + [3] * 100
    wait_until(lambda: any(abs(frame["sound"] - (frame["time"] - start)) < engine.sound_tolerance
                           for frame in engine.ask("history")
                           if frame["sound"] is not None and frame["time"] > start + 2))


def test_speech_can_come_from_the_users_own_source(engine, scripted):
    build(engine, scripted)
    engine.ask("move", "target", [1, 2, 3], 0, STILL)
    engine.ask("assign_speaker")
    scripted.send_audio(scripted.now(), RATE, 10 * RATE, 0, [7])
    sound = wait_until(lambda: (sound := engine.ask("sound"))["samples"] and sound)
    assert sound["samples"][0] == 7 and sound["position"] == [1, 2, 3]
