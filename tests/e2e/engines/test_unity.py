"""What only the Unity package has."""
import json
import re

import pytest

from harness import ROOT, wait_until

from .engine import ENGINE, LAYERS
from .figures import degrees_apart, imported, turn

PACKAGE = ROOT / "src/clients/unity"
STREAMED, ANIMATED, SOLVED = (turn((1, 0, 0), degrees) for degrees in (-80, 40, 10))

only_unity = pytest.mark.parametrize("engine", ["unity"], indirect=True)


def test_everything_in_the_package_has_a_meta_file_of_its_own():
    """Unity ignores a file without one in a package that came from git."""
    assets = {path for path in PACKAGE.rglob("*") if path.suffix != ".meta"}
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
    engine.build(imported(scripted.joints, (-1, 1, 1)), scripted.port, [["jawOpen"]],
                 root_owner=ENGINE, weight_source=LAYERS, shared_objects=["target", "root"])
    engine.until_live()
    engine.ask("animate", "J_leftLowerLeg", ANIMATED, "Legs", 1)
    engine.ask("move", "root", [0, 0, 0], 0, [1, 0, 0])
    engine.call("look_at_node", "J_leftHand")
    scripted.send_audio(scripted.now(), 100, 100 * 1000, 0, [1])
    engine.until(lambda state: state["speaking"])
    assert engine.ask("garbage", 20, True) > 0, "the measure is blind"
    assert engine.ask("garbage", 100, False) == 0
    assert {command[0].rpartition("/")[2] for command in scripted.commands} == {
        "place", "speed", "look", "root", "target"}
