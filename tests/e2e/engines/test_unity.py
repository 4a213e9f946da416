"""What only the Unity package has."""
import contextlib
import json
import re
import socket

import numpy as np
import pytest

from harness import ROOT, wait_until

from .engine import ENGINE, LAYERS
from .figures import degrees_apart, imported, limb_errors, turn
from .unity import Unity

PACKAGE = ROOT / "src/clients/unity"
STREAMED, ANIMATED, SOLVED = (turn((1, 0, 0), degrees) for degrees in (-80, 40, 10))

only_unity = pytest.mark.parametrize("engine", ["unity"], indirect=True)


def test_everything_in_the_package_has_a_meta_file_of_its_own():
    """Unity ignores a file without one in a package that came from git."""
    assets = {path for path in PACKAGE.rglob("*") if path.suffix != ".meta"}
    assets.remove(PACKAGE / "Samples~")  # which Unity does not import
    metas = set(PACKAGE.rglob("*.meta"))
    assert {path.with_suffix("") for path in metas} == assets
    guids = {re.search(r"^guid: ([0-9a-f]{32})$", path.read_text(), re.M)[1] for path in metas}
    assert len(guids) == len(metas)


def test_the_package_has_the_projects_version():
    version = json.loads((PACKAGE / "package.json").read_text())["version"]
    assert f"project(animblend VERSION {version} " in (ROOT / "CMakeLists.txt").read_text()


@pytest.mark.toolchain
@only_unity
@pytest.mark.parametrize("timing, animated, solved", [
    ("BeforeAnimator", ANIMATED, SOLVED),
    ("AfterAnimator", STREAMED, SOLVED),
    ("AfterIK", STREAMED, STREAMED)])
def test_the_pose_goes_on_at_the_chosen_moment(engine, scripted, timing, animated, solved):
    names = ("leftLowerArm", "rightLowerArm", "head")
    for name in names:
        scripted.pose["r"][scripted.index(name)] = STREAMED
    engine.build(imported(scripted.joints, (-1, 1, 1)), scripted.port, pose_timing=timing)
    engine.ask("animate", "J_leftLowerArm", ANIMATED, "Layer", 1)
    engine.ask("solve_ik", "J_rightLowerArm", SOLVED)
    assert degrees_apart(engine.until_live()["callback"], STREAMED) < 0.01
    bones = engine.bones()
    for name, wanted in zip(names, (animated, solved, STREAMED)):
        assert degrees_apart(bones["J_" + name]["local"], wanted) < 0.01, name


@pytest.mark.toolchain
@only_unity
def test_speech_is_scheduled_before_its_time(engine, scripted):
    engine.build(imported(scripted.joints, (-1, 1, 1)), scripted.port, delay=0.4)
    engine.until_live()

    def frames_of_waiting():
        """A busy machine may have none, and then there is another try."""
        start = scripted.now()
        scripted.send_audio(start, 16000, 1600, 0, [1])
        return [(frame["sound"], frame["time"] - start) for frame in engine.history_past(start)
                if start - 0.2 < frame["time"] < start and (frame["sound"] or 0) < 0]

    scheduled, wanted = wait_until(frames_of_waiting)[0]
    assert scheduled == pytest.approx(wanted, abs=1e-4)


@pytest.mark.toolchain
@only_unity
def test_frames_make_no_garbage(engine, scripted):
    scripted.shapes = lambda time: [time % 1, 0, 0]
    engine.add("eye", Camera={})
    engine.build(imported(scripted.joints, (-1, 1, 1)), scripted.port, [["jawOpen"]],
                 root_owner=ENGINE, weight_source=LAYERS, shared_objects=["target", "root"])
    engine.add("crate", "root", MeshRenderer={}, AnimblendObject={})
    engine.until_live()
    engine.ask("animate", "J_leftLowerLeg", ANIMATED, "Legs", 1)
    engine.ask("move", "root", [0, 0, 0], 0, [1, 0, 0])
    engine.call("look_at_node", "J_leftHand")
    scripted.send_audio(scripted.now(), 100, 100 * 1000, 0, [1])
    engine.until(lambda state: state["speaking"])
    assert engine.ask("garbage", 20, True) > 0, "the measure is blind"
    assert engine.ask("garbage", 100, False) == 0
    assert {command[0].rpartition("/")[2] for command in scripted.commands} == {
        "place", "home", "speed", "look", "root", "target", "camera", "crate", "solid"}


@pytest.mark.toolchain
@only_unity
def test_frames_go_on_while_the_link_takes_nothing(engine, scripted):
    engine.build(imported(scripted.joints, (-1, 1, 1)), scripted.port)
    engine.until_live()
    with scripted.lock:  # it reads no more
        for number in range(8):
            engine.call("say", "x" * 1_000_000, str(number))
        frames = engine.ask("state")["frames"]
        engine.until(lambda state: state["frames"] > frames + 3 or not state["live"])


@pytest.mark.toolchain
@only_unity
def test_the_program_can_end_while_the_host_is_silent(engine):
    with socket.create_server(("127.0.0.1", 0), backlog=0) as silent, \
            socket.create_connection(silent.getsockname()), \
            contextlib.closing(Unity(engine.folder)) as program:
        program.build([], silent.getsockname()[1])
        for _ in range(20):  # frames, in which it begins to connect
            assert program.ask("state")["problems"] == []
        program.ask("clear")
    assert program.process.returncode == 0


@pytest.mark.toolchain
@only_unity
@pytest.mark.parametrize("has_control_rig", [False, True])
def test_a_vrm_1_avatar_works_as_dropped_in(engine, scripted, has_control_rig):
    for name in ("leftLowerArm", "rightUpperLeg", "head", "leftEye"):
        scripted.pose["r"][scripted.index(name)] = STREAMED
    scripted.pose["t"][scripted.index("hips")] = [0.1, 0.8, 0]
    scripted.shapes = lambda time: [0.5, 0, 0]
    bones = imported(scripted.joints, (-1, 1, 1), lambda name: name[::-1], with_roles=True,
                     random=np.random.default_rng(1))
    with scripted.lock:
        engine.build(bones, scripted.port, [["jawOpen"]])
        engine.ask("make_vrm", has_control_rig)
    assert engine.until_live()["shapes"] == [[50]]
    shown = {name[::-1]: bone for name, bone in engine.bones().items()}
    rest = {bone["name"][::-1]: bone["r"] for bone in bones}
    assert max(limb_errors(scripted.joints, scripted.pose, shown.values(),
                           (-1, 1, 1)).values()) < 0.01
    assert shown["J_hips"]["t"] == pytest.approx([-0.1, 0.8, 0], abs=1e-4)
    assert degrees_apart(shown["J_leftEye"]["local"], rest["J_leftEye"]) == pytest.approx(80, 1e-3)
    assert degrees_apart(engine.ask("head_for_springs"), shown["J_head"]["local"]) < 0.01

    engine.call("set_weight", "Head", 0.5, 0)
    engine.history_past(scripted.now() + 0.2)
    half = engine.bones()["J_head"[::-1]]["local"]
    assert degrees_apart(half, rest["J_head"]) == pytest.approx(40, 1e-3)


@pytest.mark.toolchain
@only_unity
def test_the_common_commands_can_be_wired_to_a_unity_event(engine):
    assert set(engine.ask("wirable")) >= {
        "DoSay(String)", "DoSpeak(AudioClip)", "DoStop()", "DoPlay(String)", "DoReset()",
        "DoSetTrigger(String)", "DoCue(String)", "DoWalkTo(Transform)", "DoSitOn(Transform)"}
