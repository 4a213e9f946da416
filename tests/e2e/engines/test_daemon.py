"""Both clients against the real daemon."""
import contextlib

import numpy as np
import pytest

from greta import Greta
from harness import wait_until

from . import figures
from .engine import ENGINE, GRETA, attach, latest

pytestmark = pytest.mark.toolchain

AGENT = "/character/agent/"
SPEECH = '<bml><speech id="s1" start="0">Hello</speech></bml>'


def still_frame(daemon):
    frames = [line for line in daemon.watch(0.1) if line["type"] == "frame"]
    return len(frames) > 1 and frames[-2]["r"] == frames[-1]["r"] and frames[-1]


def check_limbs(engine, serve, avatar, clips, mirrors):
    daemon = serve(f'<character name="agent" {avatar}>{clips}'
                   '<layer name="base" motion="pose" offset="0.2"/></character>')
    daemon.ok(AGENT + "layer/base/speed", 0)
    joints = latest(daemon, "rig")["joints"]
    numbers = {joint["name"]: f"Bone{number}" for number, joint in enumerate(joints)}
    frame = wait_until(lambda: still_frame(daemon))
    for mirror in mirrors:
        bones = figures.imported(joints, mirror, numbers.get, with_roles=True, a_pose=True,
                                 random=np.random.default_rng(1), units=100)
        engine.build(bones, daemon.ports[engine.port_name])
        engine.until_live()
        errors = figures.limb_errors(joints, frame, engine.bones().values(), mirror)
        assert len(errors) > 10 and max(errors.values()) < 0.01, errors
        engine.ask("clear")


def test_limbs_point_as_the_daemons_do(engine, serve):
    clips = '<blend1d name="pose" parameter="p"><child motion="run" at="0"/></blend1d>'
    check_limbs(engine, serve, "", clips, [(-1, 1, 1), (1, 1, -1)])


@pytest.mark.parametrize("avatar", ["vrm/Godette-vrm0.vrm", "fbx/rocketbox-Female_Adult_01.fbx"])
def test_limbs_of_real_avatars_do_too(engine, serve, data, avatar):
    clips = f'<clips file="{data}/assets/bvh/bandai-walk.bvh" name="pose"/>'
    check_limbs(engine, serve, f'avatar="{data}/assets/{avatar}"', clips, [(-1, 1, 1)])


def test_the_daemon_takes_every_command(engine, daemon):
    assert attach(engine, daemon, shared_objects=["target"])["unbound"] == []
    for call in (("play", "wave"), ("stop_layer",), ("set_param", "speed", 0),
                 ("set_part", "greta", "Arms", 0.5), ("look_at_node", "target"),
                 ("look_at_node", None), ("stop",), ("reset",),
                 ("place", engine.world([1, 0, 2]), 0), ("walk_to", engine.world([1.1, 0, 2.3]))):
        engine.call(*call)
    wait_until(lambda: any("walk" in event and "arrived" in event
                           for frame in engine.ask("history") for event in frame["events"]))
    state = engine.ask("state")
    assert state["root"]["t"] == pytest.approx(engine.world([1.1, 0, 2.3]), abs=0.02)
    assert state["problems"] == []

    engine.configure(root_owner=ENGINE)
    engine.ask("move", "root", engine.world([5, 0, 6]), 0, [0, 0, 0])
    wait_until(lambda: latest(daemon, "frame")["root"]["t"] == [5, 0, 6])
    engine.call("play", "wav")
    assert "wave" in engine.until_problem("layer/action/play")["problems"][0]


def test_a_request_moves_and_speaks_until_it_is_stopped(engine, serve):
    with contextlib.closing(Greta(frames=500)) as greta:
        daemon = serve('<character name="agent">'
                       f'<greta fap="0" bap="0" audio="0" command="{greta.port}"/></character>')
        greta.connect(daemon)
        assert attach(engine, daemon, weight_source=GRETA)["weights"]["Arms"] == 0
        engine.call("say", SPEECH)
        state = engine.until(lambda state: state["speaking"] and state["weights"]["Arms"] == 1)
        assert state["requests"][0]["state"] == "started" and state["weights"]["Legs"] == 0
        engine.call("stop")
        state = engine.until(lambda state: not state["busy"] and state["weights"]["Arms"] == 0)
        assert state["requests"][0]["state"] == "interrupted"

        greta.frames = 3
        engine.call("say", SPEECH)
        engine.call("say", "<bml><speech></bml>")
        state = engine.until(lambda state: not state["busy"])
        assert [request["state"] for request in state["requests"][1:]] == ["finished", "failed"]


def test_it_comes_back_with_the_daemon(engine, serve):
    first = serve()
    attach(engine, first, at=engine.world([1, 0, 2]))
    first.stop()
    engine.until(lambda state: not state["live"])
    second = serve(f'<{engine.port_name} port="{first.ports[engine.port_name]}"/>'
                   '<character name="agent"/>')
    engine.until_live()
    wait_until(lambda: latest(second, "frame")["root"]["t"] == [1, 0, 2])
