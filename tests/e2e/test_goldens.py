"""`bake --greta-only` against poses computed by GRETA's own code and by its Unity scripts."""

import functools
import json
import lzma

import numpy as np
import pytest

from harness import run
from poses import degrees_between_rotations, to_model

ROOT_TRANSLATION = {"181", "182", "183"}
AVATARS = [
    None, "rigs/rpm-brunette-t.glb", "rigs/rpm-a-pose.glb", "rigs/mannequiny.glb",
    "rigs/quaternius-male.glb", "rigs/quaternius-ual/AnimationLibrary_Godot_Standard.gltf",
    "rigs/kaykit-mage.glb", "rigs/RobotExpressive.glb", "rigs/sintel.glb", "gltf/CesiumMan.gltf",
    "vrm/Godette-vrm0.vrm", "vrm/debug_robot-vrm1.vrm",
    "vrm/isBinary_Overrides-vrm1.vrm", "fbx/rocketbox-Female_Adult_01.fbx",
    "fbx/maya_kenney_character_7700_binary.fbx", "autodesk/Paul.fbx", "autodesk/Ingrid.FBX",
]
NEXT_BONE = [("UpperArm", "LowerArm"), ("LowerArm", "Hand"), ("Hand", "MiddleProximal"),
             ("ThumbMetacarpal", "ThumbProximal"), ("ThumbProximal", "ThumbDistal"),
             ("Proximal", "Intermediate"), ("Intermediate", "Distal")]


@functools.cache
def golden(path):
    with lzma.open(path) as file:
        return json.load(file)


def write_frames(path, frames, count):
    """Every frame sets every parameter, so that none inherits from the last."""
    lines = [f"2.1 golden 25 {len(frames)}"]
    for number, frame in enumerate(frames):
        values = [str(frame.get(str(i), 0)) for i in range(1, count + 1)]
        lines += [" ".join("1" * count), " ".join([str(number), *values])]
    path.write_text("\n".join(lines))
    return path


def bake(folder, character, inputs, count):
    """The joints, and local t, r and s as arrays of [frame, joint, component]."""
    (folder / "scene.xml").write_text(f'<animblend version="1">{character}</animblend>')
    result = run("bake", "--config", folder / "scene.xml", "--greta-only", "--rate", 25, *inputs,
                 "-o", folder / "out.jsonl")
    assert result.returncode == 0, result.stderr
    lines = [json.loads(line) for line in (folder / "out.jsonl").read_text().splitlines()]
    frames = [line for line in lines if line["type"] == "frame"][:count]
    assert len(frames) == count
    return lines[0]["joints"], {key: np.array([frame[key] for frame in frames]) for key in "trs"}


def degrees_between_directions(a, b):
    return np.degrees(np.arctan2(np.linalg.norm(np.cross(a, b), axis=-1), np.sum(a * b, axis=-1)))


def aim_of(bone):
    return next(bone.removesuffix(end) + to for end, to in NEXT_BONE if bone.endswith(end))


@pytest.mark.parametrize("avatar", AVATARS)
def test_arms_and_fingers_point_as_gretas_do(data, tmp_path, avatar):
    expected = golden(data / "golden/humanoid-golden.json.xz")
    cases = expected["cases"]
    attributes = f'avatar="{data / "assets" / avatar}"' if avatar else ""
    attributes += ' profile="humanoid"' if "autodesk" in attributes else ""
    baps = write_frames(tmp_path / "in.bap", [case["bap"] for case in cases], 186)
    joints, local = bake(tmp_path, f'<character name="a" {attributes}/>', [baps], len(cases))
    positions, _ = to_model(joints, local)
    roles = {joint["role"]: i for i, joint in enumerate(joints)}
    directions = np.array([case["direction"] for case in cases])
    errors = {
        bone: degrees_between_directions(
            positions[:, roles[aim_of(bone)]] - positions[:, roles[bone]], directions[:, i]).max()
        for i, bone in enumerate(expected["aimed_bones"]) if {bone, aim_of(bone)} <= roles.keys()
    }
    assert {"leftUpperArm", "rightUpperArm"} <= errors.keys()
    assert {bone: error for bone, error in errors.items() if error > 0.5} == {}


def checked_frames(cases):
    """The held BAPs and FAPs, with the expected pose, of each frame that has one. Left out are the
    intended differences: root translation, FAP 62 without 61, and ownership by layer name."""
    for case in cases:
        baps, faps = {}, {}
        for frame in [] if case.get("layers") else case["frames"]:
            baps.update({k: v for k, v in frame["bap"].items() if k not in ROOT_TRANSLATION})
            faps.update(frame["fap"])
            if "t" in frame and ("61" in faps or "62" not in faps):
                yield dict(baps), {"62": faps.get("61", 0), **faps}, frame


@pytest.mark.parametrize("avatar, prefix, seated", [
    ("Paul.fbx", "paul", False), ("Paul.fbx", "paul", True), ("Ingrid.FBX", "ingrid", False)])
def test_autodesk_rigs_match_the_unity_scripts(data, tmp_path, avatar, prefix, seated):
    files = [golden(path) for path in sorted(data.glob(f"golden/{prefix}-golden*.json.xz"))]
    cases = [case for file in files for case in file["cases"] if bool(case.get("seated")) == seated]
    baps, faps, frames = zip(*checked_frames(cases))
    character = (f'<character name="a" avatar="{data / "assets/autodesk" / avatar}">'
                 f'<mapper seated="{"on" if seated else "off"}"/></character>')
    inputs = [write_frames(tmp_path / "in.bap", baps, 186),
              write_frames(tmp_path / "in.fap", faps, 68)]
    joints, local = bake(tmp_path, character, inputs, len(frames))
    positions, rotations = to_model(joints, local)
    names = [joint["name"] for joint in joints]
    order = [names.index(name) for name in files[0]["nodes"]]
    t, r, s = (np.array([frame[key] for frame in frames]) for key in ("world_t", "world_r", "s"))
    degrees = degrees_between_rotations(rotations[:, order], r).max()
    metres = np.linalg.norm(positions[:, order] - t, axis=-1).max()
    assert degrees < 0.01
    assert metres < 1e-4
    assert abs(local["s"][:, order] - s).max() < 1e-4
