"""Contacts on other proportions, and rigs that lack parts. tests/control/ has the rest of hands."""

import numpy as np
import pytest

from baking import DEMO, events, make, read, write
from harness import ROOT, run
from poses import Take
from test_goldens import aim_of, degrees_between_directions, golden, write_frames

PLAIN = '<hands avoid="off" contacts="off"/>'
ADULTS = [
    None, "rigs/rpm-brunette-t.glb", "rigs/rpm-a-pose.glb", "rigs/mannequiny.glb",
    "rigs/quaternius-male.glb", "rigs/quaternius-ual/AnimationLibrary_Godot_Standard.gltf",
    "rigs/sintel.glb", "fbx/rocketbox-Female_Adult_01.fbx", "autodesk/Paul.fbx",
    "autodesk/Ingrid.FBX",
]
HELD = 30  # frames of GRETA's for each pose


def arms(flexion, abduction, twist, elbow):
    """BAPs for both arms, from the left one's angles in degrees."""
    angles = [flexion, flexion, abduction, -abduction, twist, -twist, elbow, elbow]
    return {str(32 + i): round(np.radians(angle) * 1e5) for i, angle in enumerate(angles)}


WRISTS_TOGETHER = arms(-25, 0, -35, -90)
ON_THE_CHEST = arms(-5, 25, -80, -125)
AT_THE_FACE = arms(-55, 0, -35, -135)
SPREAD = arms(0, 70, 0, -20)


def skeleton(path, shoulder=0.14, arm=0.28, parts=("Shoulder", "Arm", "ForeArm", "Hand")):
    """Writes a humanoid without fingers or a mesh, as a BVH file."""
    def chain(*bones):
        (name, offset), *rest = bones
        inside = chain(*rest) if rest else "End Site\n{\nOFFSET 0 0 0.05\n}\n"
        return joint(name, offset, inside)

    def joint(name, offset, inside):
        return (f"JOINT {name}\n{{\nOFFSET {' '.join(map(str, offset))}\n"
                f"CHANNELS 3 Zrotation Xrotation Yrotation\n{inside}}}\n")

    legs, upper = "", chain(("Neck", (0, 0.2, 0)), ("Head", (0, 0.1, 0)))
    for side, x in ("Left", 1), ("Right", -1):
        legs += chain((f"{side}UpLeg", (0.09 * x, -0.06, 0)), (f"{side}Leg", (0, -0.44, 0)),
                      (f"{side}Foot", (0, -0.42, 0)))
        offsets = [(0.04 * x, 0.15, 0), (shoulder * x, 0, 0), (arm * x, 0, 0), (arm * x, 0, 0)]
        upper += chain(*zip((side + part for part in parts), offsets))
    trunk = joint("Spine", (0, 0.1, 0), joint("Spine1", (0, 0.18, 0), upper))
    body = legs + trunk
    return write(path, "HIERARCHY\nROOT Hips\n{\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Xrotation "
                 f"Yrotation\n{body}}}\nMOTION\nFrames: 1\nFrame Time: 0.04\n"
                 + "0 0 0 " * (body.count("JOINT") + 1) + "\n")


def scene(folder, avatar, inside="", seated=False):
    attributes = (f'avatar="{avatar}"' if avatar else "") + (' seat="chair"' if seated else "")
    return write(folder / "scene.xml", '<animblend version="1"><object id="chair" y="0.225" '
                 f'width="0.45" height="0.45" depth="0.45"/><character name="a" {attributes}>'
                 f"{inside}</character></animblend>")


def bake(config, *arguments, out="out.jsonl"):
    result = run("bake", "--config", config, *arguments, "-o", config.with_name(out))
    assert result.returncode == 0, result.stderr
    return config.with_name(out)


def take_of(config, *arguments):
    return Take(read(bake(config, *arguments)))


def hold(config, *poses):
    """GRETA holds each pose a while. Gives the take, and the rows in which they have settled."""
    frames = [pose for pose in poses for _ in range(HELD)]
    take = take_of(config, write_frames(config.with_name("in.bap"), frames, 186), "--rate", 10)
    return take, [take.at((i + 1) * HELD / 25 - 0.1) for i in range(len(poses))]


def centimetres(a, b):
    return 100 * np.linalg.norm(a - b, axis=-1)


def wrist_gap(take, row):
    return centimetres(take.place("leftHand")[row], take.place("rightHand")[row])


@pytest.mark.parametrize("avatar", ADULTS)
def test_gretas_wrists_keep_their_gap(data, tmp_path, avatar):
    expected = golden(data / "golden/humanoid-golden.json.xz")
    left, right = (expected["all_joints"].index(name) for name in ("l_wrist", "r_wrist"))
    gaps = [(centimetres(*np.array(case["position"])[[left, right]]), case["bap"])
            for case in expected["cases"]]
    (gap, pose), = [each for each in gaps if each[0] < 3]
    for seated in False, True:
        config = scene(tmp_path, avatar and data / "assets" / avatar, seated=seated)
        take, (row,) = hold(config, pose)
        assert wrist_gap(take, row) == pytest.approx(gap, abs=1.5)


def test_plain_hands_keep_gretas_angles(data, tmp_path):
    expected = golden(data / "golden/humanoid-golden.json.xz")
    cases = [case for case in expected["cases"] if case["name"].startswith("rest=")]
    config = scene(tmp_path, data / "assets/rigs/rpm-brunette-t.glb",
                   PLAIN + '<layer name="greta" source="greta"/>')
    take, rows = hold(config, *(case["bap"] for case in cases))
    assert len(cases) > 5
    for i, bone in enumerate(expected["aimed_bones"]):
        ways = (take.place(aim_of(bone)) - take.place(bone))[rows]
        wanted = np.array([case["direction"][i] for case in cases])
        assert degrees_between_directions(ways, wanted).max() < 0.5, bone


def measure_contacts(folder, avatar, inside):
    """The wrists' gap, and how far a wrist is from the chest and from the head, in three poses."""
    take, rows = hold(scene(folder, avatar, inside), WRISTS_TOGETHER, ON_THE_CHEST, AT_THE_FACE)
    wrist = take.place("leftHand")
    return np.array([wrist_gap(take, rows[0]), 100 * (wrist - take.place("neck"))[rows[1], 2],
                     centimetres(wrist, take.place("head"))[rows[2]]])


def test_contacts_survive_other_proportions(tmp_path):
    rigs = [skeleton(tmp_path / "broad.bvh", 0.22, 0.26),
            skeleton(tmp_path / "lanky.bvh", 0.12, 0.36)]
    careful, plain = ([measure_contacts(tmp_path, rig, inside) for rig in rigs]
                      for inside in ("", '<hands contacts="off"/>'))
    assert max(careful[0][0], careful[1][0]) < 3 and min(plain[0][0], plain[1][0]) > 10
    assert abs(careful[0] - careful[1]).max() < 1.5
    assert abs(plain[0] - plain[1])[1:].min() > 4


def test_a_pose_in_the_clear_is_not_changed(tmp_path):
    careful, (_, row) = hold(scene(tmp_path, None), SPREAD, SPREAD)
    plain, _ = hold(scene(tmp_path, None, PLAIN), SPREAD, SPREAD)
    assert (careful.local["r"][row] == plain.local["r"][row]).all()


def test_contacts_of_a_clip(tmp_path):
    """The clip is made on one rig, with its wrists together, and played on a broader one."""
    source = scene(tmp_path, skeleton(tmp_path / "source.bvh"))
    take, (row,) = hold(source, WRISTS_TOGETHER)
    bake(source, tmp_path / "in.bap", "--from", 0.8, "--seconds", 1.1, out="clap.bvh")
    broad = skeleton(tmp_path / "broad.bvh", 0.24)
    gaps = {}
    for flag in "on", "off":
        inside = (f'<hands clips="{flag}"/><clips file="clap.bvh" name="clap"/>'
                  '<layer name="l" motion="clap"/>')
        gaps[flag] = wrist_gap(take_of(scene(tmp_path, broad, inside), "--seconds", 1), -1)
    assert gaps["on"] == pytest.approx(wrist_gap(take, row), abs=1.5)
    assert gaps["off"] > 15


def test_without_fingers_it_reaches_and_points(tmp_path):
    script = write(tmp_path / "s.txt", "0 /character/a/reach/right -0.2 1.2 0.4\n"
                                       "0 /character/a/point/left 2 2.5 3\n")
    take = take_of(scene(tmp_path, skeleton(tmp_path / "a.bvh")), script, "--rate", 5)
    elbow = take.place("leftLowerArm")[-1]
    assert centimetres(take.place("rightHand")[-1], [-0.2, 1.2, 0.4]) < 1
    assert degrees_between_directions(take.place("leftHand")[-1] - elbow, [2, 2.5, 3] - elbow) < 2


def test_a_toy_points_past_its_own_head(data, tmp_path):
    script = write(tmp_path / "s.txt", "0 /character/a/point/left 1 4 3\n")
    take = take_of(scene(tmp_path, data / "assets/rigs/kaykit-mage.glb"), script, "--rate", 5)
    elbow = take.place("leftLowerArm")[-1]
    assert degrees_between_directions(take.place("leftHand")[-1] - elbow, [1, 4, 3] - elbow) < 2


def test_without_arms_it_is_refused(serve, tmp_path):
    avatar = skeleton(tmp_path / "a.bvh", parts=("Shoulder",))
    result = serve(f'<character name="a" avatar="{avatar}"/>').run(
        "send", "/character/a/reach/right", 0, 1, 0.3)
    assert result.returncode == 1
    assert "no right arm" in result.stdout and "rightUpperArm" in result.stdout


def test_a_recordings_greta_counts_from_the_start(tmp_path):
    """The built-in clips hang the arms of so narrow a rig inside its hips."""
    narrow = skeleton(tmp_path / "narrow.bvh", 0.04)
    alone, recorded = (take_of(scene(tmp_path, narrow), *inputs, "--seconds", 0.1)
                       for inputs in ([], [DEMO]))
    assert wrist_gap(recorded, 0) > wrist_gap(alone, 0) + 2


def test_the_example(tmp_path):
    lines = make("bake", tmp_path / "out.jsonl", "--config", ROOT / "config/examples/handshake.xml",
                 write(tmp_path / "s.txt", "0 /cue/meet\n"), "--no-frames")
    states = [each["state"] for each in events(lines, "reach")]
    assert states.count("arrived") == states.count("released") == 4 and len(states) == 8
