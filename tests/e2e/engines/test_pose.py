"""Binding, calibration and sharing the body with the engine's own animation."""
import zlib

import numpy as np
import pytest

from . import figures
from .engine import GRETA, LAYERS
from .figures import IDENTITY, degrees_apart, imported, turn

pytestmark = pytest.mark.toolchain

MIRRORS = {"none": (1, 1, 1), "x": (-1, 1, 1), "z": (1, 1, -1), "half-turn": (-1, 1, -1)}
SHAPE_NAMES = [["jawOpen", "cheekPuff", "heavy"]]
RAISED = turn((1, 0, 0), -80)  # the same in either handedness
OWN = turn((1, 0, 0), 40)


def opaque(name):
    return f"b{zlib.crc32(name.encode())}"


def plain(engine, scripted, **settings):
    bones = imported(scripted.joints, (engine.handedness, 1, 1))
    engine.build(bones, scripted.port, **{"shapes": SHAPE_NAMES} | settings)
    return engine.until_live()


def until_weight(engine, part, weight):
    return engine.until(lambda state: state["weights"][part] == pytest.approx(weight, abs=1e-4))


def local_turn(engine, name):
    return engine.bones()["J_" + name]["local"]


@pytest.mark.parametrize("mirror", MIRRORS)
def test_any_import_shows_the_daemons_pose(engine, scripted, mirror):
    random = np.random.default_rng(list(MIRRORS).index(mirror))
    pose, lip = scripted.pose, scripted.index("lip")
    pose["r"] = [figures.random_turn(random) for _ in scripted.joints]
    for name in ("leftRoll", "rightRoll"):
        pose["r"][scripted.index(name)] = turn((1, 0, 0), 70)
    pose["t"][scripted.index("base")] = [0.1, 0, 0.2]
    pose["t"][scripted.index("hips")] = [0.2, 0.7, -0.1]
    pose["t"][lip] = [0.03, 0.005, 0.1]
    top_scale = 0.01 if mirror in ("x", "none") else 1
    bones = imported(scripted.joints, MIRRORS[mirror], opaque, with_roles=True, a_pose=True,
                     random=random, units=100, top_scale=top_scale)
    engine.build(bones, scripted.port, SHAPE_NAMES, bone_choices={"J_lip": opaque("J_lip")})
    assert engine.until_live()["unbound"] == ["J_leftRoll", "J_rightRoll"]

    shown = list(engine.bones().values())
    errors = figures.limb_errors(scripted.joints, pose, shown, MIRRORS[mirror])
    assert len(errors) == 35 and max(errors.values()) < 0.01, errors
    wanted = figures.chain(scripted.joints, pose)[:, :3, 3] * MIRRORS[mirror]
    for joint in (scripted.index("hips"), lip):
        metres = np.array(shown[joint + 1]["t"]) / (100 * top_scale)
        assert metres == pytest.approx(wanted[joint], abs=2e-4)


@pytest.mark.parametrize("naming", ["prefix", "profile"])
def test_bones_are_found_under_an_importers_names(engine, scripted, naming):
    def rename(name):
        return "mixamorig_" + name.upper() if naming == "prefix" else name[2].upper() + name[3:]

    scripted.pose["r"][scripted.index("leftLowerArm")] = turn((0, 1, 0), -80)
    mirror = (engine.handedness, 1, 1)
    engine.build(imported(scripted.joints, mirror, rename), scripted.port, [["jawOpen"]])
    roleless = [] if naming == "prefix" else ["J_lip", "J_leftRoll", "J_rightRoll"]
    state = engine.until_problem(", ".join(roleless + ["cheekPuff", "heavy"]))
    assert state["unbound"] == roleless + ["cheekPuff", "heavy"]
    errors = figures.limb_errors(scripted.joints, scripted.pose, engine.bones().values(), mirror)
    assert max(errors.values()) < 0.01


def test_a_rig_without_roles_binds_by_name(engine, scripted):
    random = np.random.default_rng(1)
    scripted.joints = [joint | {"role": None, "part": -1} for joint in scripted.joints]
    scripted.pose["r"] = [figures.random_turn(random) for _ in scripted.joints]
    mirror = (-engine.handedness, 1, -1)
    engine.build(imported(scripted.joints, mirror, random=random), scripted.port)
    engine.until_live()
    shown = np.array([bone["t"] for bone in engine.bones().values()][1:])
    wanted = figures.chain(scripted.joints, scripted.pose)[:, :3, 3] * mirror
    assert shown == pytest.approx(wanted, abs=1e-4)


@pytest.mark.parametrize("collapsed", ["daemon", "engine"])
def test_a_skeleton_without_lengths_gives_numbers(engine, scripted, collapsed):
    bones = imported(scripted.joints, 1)
    for joint in scripted.joints if collapsed == "daemon" else bones:
        joint["t"] = [0, 0, 0]
    engine.build(bones, scripted.port)
    engine.until_live()
    assert np.isfinite([bone["t"] + bone["r"] for bone in engine.bones().values()]).all()


def test_scale_follows_the_bones_own_axes(engine, scripted):
    scripted.pose["s"][scripted.index("lip")] = [2, 1, 1]
    bones = imported(scripted.joints, (engine.handedness, 1, 1))
    bones[scripted.index("lip") + 1]["r"] = turn((0, 0, 1), 90)
    engine.build(bones, scripted.port)
    engine.until_live()
    assert engine.bones()["J_lip"]["s"] == pytest.approx([1, 2, 1], abs=1e-4)


def test_blendshapes_reach_every_mesh_in_its_own_range(engine, scripted):
    scripted.shapes = lambda time: [0.5, 0.25, 0]
    plain(engine, scripted, shapes=[["heavy", "Face.JawOpen"], ["jaw_open", "cheekPuff"]])
    first, second = engine.full_weights
    engine.ask("set_shape", 0, 0, 0.75 * first)
    assert engine.ask("state")["shapes"] == [[0.75 * first, first / 2], [second / 2, second / 4]]
    engine.call("set_weight", "Mouth", 0.5, 0)
    engine.history_past(scripted.now())
    assert engine.ask("state")["shapes"] == [[0.75 * first, first / 4], [second / 4, second / 4]]


def test_frames_are_interpolated_to_the_engines_rate(engine, scripted):
    scripted.rate = 8
    origin = scripted.now()
    scripted.shapes = lambda time: [(time - origin) / 10, 0, 0]
    plain(engine, scripted)

    def exact_frames(state):
        return [frame for frame in engine.ask("history") if 10 * frame["shape"] /
                engine.full_weights[0] == pytest.approx(frame["time"] - origin, abs=1e-4)][10:]

    engine.until(exact_frames)


def test_a_weight_by_hand_fades_and_does_not_creep(engine, scripted):
    for name in ("leftLowerArm", "rightLowerArm", "leftLowerLeg"):
        scripted.pose["r"][scripted.index(name)] = RAISED
    plain(engine, scripted, part_weights={"Legs": 0})
    engine.ask("animate", "J_leftLowerArm", OWN, "Layer", 1)
    assert degrees_apart(local_turn(engine, "leftLowerArm"), RAISED) < 0.01
    assert degrees_apart(local_turn(engine, "leftLowerLeg"), IDENTITY) < 0.01

    engine.call("set_weight", "Arms", 0.5, 1000)
    engine.until(lambda state: 0.9 < state["weights"]["Arms"] < 1)
    engine.call("set_weight", "Arms", 0.5, 0)
    engine.history_past(scripted.now())
    assert degrees_apart(local_turn(engine, "leftLowerArm"), turn((1, 0, 0), -20)) < 0.01
    assert degrees_apart(local_turn(engine, "rightLowerArm"), turn((1, 0, 0), -40)) < 0.01


def test_parts_follow_the_humanoid_whatever_the_tree(engine, scripted):
    scripted.pose["r"][scripted.index("spine")] = turn((1, 0, 0), 30)
    scripted.pose["r"][scripted.index("neck")] = turn((1, 0, 0), 20)
    plain(engine, scripted, part_weights={"Legs": 0, "Arms": 0})
    bones = engine.bones()
    assert degrees_apart(bones["J_head"]["r"], turn((1, 0, 0), 50)) < 0.01
    assert degrees_apart(bones["J_leftUpperArm"]["r"], turn((1, 0, 0), 30)) < 0.01
    assert degrees_apart(bones["J_leftUpperLeg"]["r"], IDENTITY) < 0.01


def test_weights_can_follow_greta(engine, scripted):
    scripted.pose["r"][scripted.index("leftLowerArm")] = RAISED
    scripted.greta[figures.FACE] = 1
    state = plain(engine, scripted, weight_source=GRETA)
    assert state["weights"] == pytest.approx({"Arms": 0, "Legs": 0, "Trunk": 0, "Face": 1})
    engine.ask("animate", "J_leftLowerArm", OWN, "Layer", 1)
    engine.history_past(scripted.now())
    assert degrees_apart(local_turn(engine, "leftLowerArm"), OWN) < 0.01
    scripted.greta[figures.LEFT_ARM] = 1
    assert until_weight(engine, "Arms", 1)["weights"]["Legs"] == 0
    assert degrees_apart(local_turn(engine, "leftLowerArm"), RAISED) < 0.02


def test_weights_can_follow_the_names_of_layers(engine, scripted):
    scripted.pose["r"][scripted.index("leftLowerArm")] = RAISED
    plain(engine, scripted, weight_source=LAYERS, fade_seconds=0.05)
    engine.ask("animate", "J_leftLowerArm", OWN, "SitLegsArms", 0.95)
    assert until_weight(engine, "Arms", 0)["weights"]["Trunk"] == 1
    assert until_weight(engine, "Legs", 0)["weights"]["Face"] == 1
    assert degrees_apart(local_turn(engine, "leftLowerArm"), OWN) < 0.02
    engine.ask("animate", "J_leftLowerArm", OWN, "SitLegsArms", 0.85)
    until_weight(engine, "Arms", 1)


def test_a_lost_stream_gives_the_body_back(engine, scripted):
    scripted.pose["r"][scripted.index("leftLowerArm")] = RAISED
    plain(engine, scripted, fade_seconds=0.05)
    scripted.close()
    assert not until_weight(engine, "Arms", 0)["live"]
    assert degrees_apart(local_turn(engine, "leftLowerArm"), IDENTITY) < 0.02


def test_a_new_rig_is_bound_afresh(engine, scripted):
    plain(engine, scripted)
    with scripted.lock:
        scripted.joints[scripted.index("lip")]["name"] = "tongue"
        scripted.pose["r"][scripted.index("leftLowerArm")] = RAISED
        scripted.send(scripted.introduction())
    engine.until(lambda state: state["unbound"] == ["tongue"])
    assert degrees_apart(local_turn(engine, "leftLowerArm"), RAISED) < 0.01


def test_it_survives_being_deactivated(engine, scripted):
    scripted.pose["r"][scripted.index("leftLowerArm")] = RAISED
    scripted.shapes = lambda time: [1, 0, 0]
    plain(engine, scripted)
    for trial in range(2):
        engine.call("say", "long.xml")
        scripted.send_audio(scripted.now(), 8000, 8000 * 600, 0, [1])
        engine.until(lambda state: state["speaking"])
        engine.ask("set_active", False)
        state = engine.until(lambda state: not state["requests"][trial]["waiting"])
        assert state["requests"][trial]["state"] == "interrupted"
        assert not (state["live"] or state["busy"] or state["shapes"][0][0])
        assert engine.ask("sound")["samples"] is None
        assert degrees_apart(local_turn(engine, "leftLowerArm"), IDENTITY) < 0.01
        engine.ask("set_active", True)
        assert engine.until_live()["problems"] == []
        assert degrees_apart(local_turn(engine, "leftLowerArm"), RAISED) < 0.01
