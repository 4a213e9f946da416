"""Small clips, each with one oddity of real exports, from the file to the baked pose."""

import base64
import re
import struct

import numpy as np
import pytest
from pytest import approx

from baking import write
from harness import run
from odd_files import (CASES, X, Y, Z, assert_stands, bake, changed_bvh, changed_gltf, check,
                       findings, loop)
from poses import degrees_between_rotations, rotate

ROOT_MOTION = 'root-motion="on"'
STEPS = "root-motion.bvh"  # a second of steps; its first columns are the hips' X, Y, Z and yaw


def stepping(folder, *replacements, x=0, y=0, z=0, yaw=0):
    """That clip, with the hips going steadily so many centimetres and degrees."""
    def change(rows):
        rows[:, :4] = np.linspace([0, 93, 0, 0], [x, 93 + y, z, yaw], len(rows))
        return rows

    return changed_bvh(folder, STEPS, change, *replacements)


def moves(take):
    """The furthest that a hand or a foot goes in each tick."""
    places = np.stack([take.place(role) for role in ("leftHand", "leftFoot", "rightFoot")])
    return np.linalg.norm(np.diff(places, axis=1), axis=-1).max(axis=0)


@pytest.mark.parametrize("clip", [
    "leftover-pose.gltf", "motion-up-axis.bvh", "posed-odd-names.gltf", "zero-offsets.bvh"])
def test_a_clip_stands_however_its_nodes_were_saved(tmp_path, clip):
    assert_stands(loop(tmp_path, clip, 0.5))


def test_a_clip_on_the_avatars_own_bones_is_copied(tmp_path):
    take = loop(tmp_path, "frame-as-rest.gltf", 0.5, avatar="figure.gltf")
    assert take.yaw("head")[[0, -1]] == approx([0, 50], abs=1)


@pytest.mark.parametrize("avatar", ["figure.gltf", None])
@pytest.mark.parametrize("seed", range(2))
def test_any_saved_pose_gives_the_same_motion(tmp_path, avatar, seed):
    def scramble(document):
        random = np.random.default_rng(seed)
        for target in (each["target"] for each in document["animations"][0]["channels"]):
            turn = random.normal(size=4) + [0, 0, 0, 2]
            document["nodes"][target["node"]]["rotation"] = list(turn / np.linalg.norm(turn))

    clip = changed_gltf(tmp_path, "frame-as-rest.gltf", scramble)
    assert check(clip)["head_height_m"] == approx(1.57, abs=0.02)
    clean, scrambled = (loop(tmp_path, each, 0.5, avatar=avatar)
                        for each in ("frame-as-rest.gltf", clip))
    for role in ("hips", "head", "leftHand", "rightFoot"):
        assert scrambled.place(role) == approx(clean.place(role), abs=0.01)
        assert degrees_between_rotations(scrambled.turn(role), clean.turn(role)).max() < 2


@pytest.mark.parametrize("avatar, metres", [("figure.gltf", 2.6), (None, 2.55)])
def test_a_strafe_goes_sideways(tmp_path, avatar, metres):
    take = loop(tmp_path, "heading.gltf", 2, avatar=avatar, layer=ROOT_MOTION)
    assert take.place("hips")[-1, [X, Z]] == approx([metres, 0], abs=0.06)


def test_a_captured_sidestep_goes_sideways(tmp_path):
    def sidestep(rows):
        rows[:, X], rows[:, 3] = np.linspace(0, -150, len(rows)), -45
        return rows

    take = loop(tmp_path, changed_bvh(tmp_path, STEPS, sidestep), 1, layer=ROOT_MOTION)
    assert take.root[-1] == approx([-1.5, 0, 0], abs=0.06)


def test_a_fall_that_was_saved_lying_begins_upright(tmp_path):
    take = loop(tmp_path, "saved-lying.gltf", 0.99, clips='travel="keep"')
    assert_stands(take, 0)
    assert take.place("head")[-1, Y] < 0.3


@pytest.mark.parametrize("avatar", ["units-avatar.gltf", "figure.gltf"])
def test_a_clip_in_centimetres_takes_the_avatars_unit(tmp_path, avatar):
    take = loop(tmp_path, "units.gltf", 0.2, avatar=avatar)
    assert take.place("hips")[:, Y] == approx(0.9, abs=0.08)


def test_a_clip_that_stands_under_the_floor_is_raised(tmp_path):
    def lift_nodes(document):
        document["nodes"][0]["translation"][Y] += 0.8

    clip = changed_gltf(tmp_path, "frame-as-rest.gltf", lift_nodes)
    assert_stands(loop(tmp_path, clip, 0.5))


def test_level_feet_do_not_stand_on_tiptoe(tmp_path):
    def point_feet(rows):
        rows[:] = rows[0]
        rows[:, [3 * joint + 4 for joint in (16, 20)]] = 28
        return rows

    clip = changed_bvh(tmp_path, STEPS, point_feet, ("OFFSET 0 -7 13", "OFFSET 0 0 15"))
    sole = rotate(loop(tmp_path, clip, 0.1).turn("leftFoot")[0], np.array([0, 1, 0]))
    assert sole == approx([0, 1, 0], abs=0.05)


@pytest.mark.parametrize("degrees", [90, -180])
def test_root_motion_carries_a_turn_on_the_spot(tmp_path, degrees):
    take = loop(tmp_path, stepping(tmp_path, yaw=degrees), 2.5, layer=ROOT_MOTION)
    assert take.yaw("hips") == approx(degrees * take.times, abs=2)


@pytest.mark.parametrize("rise, run_on", [(0.3, 0.6), (0.8, 0), (-0.5, 0.6)])
def test_root_motion_carries_a_climb(tmp_path, rise, run_on):
    take = loop(tmp_path, stepping(tmp_path, y=100 * rise, z=100 * run_on), 3, layer=ROOT_MOTION)
    assert take.place("hips")[:, Y] == approx(0.95 + rise * take.times, abs=0.08)
    assert take.root[-1, Y] == approx(3 * rise, rel=0.04)


def test_the_start_of_a_jump_is_no_climb(tmp_path):
    def leap(rows):
        rows[:, Y] += np.maximum(np.linspace(-200, 80, len(rows)), 0)
        rows[:, 3] = 0
        return rows

    assert not loop(tmp_path, changed_bvh(tmp_path, STEPS, leap), 2, layer=ROOT_MOTION).root.any()


def test_a_seam_is_closed(tmp_path):
    cut = 'to="0.75" travel="keep"'
    raw = moves(loop(tmp_path, STEPS, 1.4, clips=f'{cut} seam="0"'))
    assert raw.max() > 0.3 and moves(loop(tmp_path, STEPS, 1.4, clips=cut)).max() < 0.08


def test_a_clean_loop_is_left_alone(tmp_path):
    clip = stepping(tmp_path)
    plain, raw = (loop(tmp_path, clip, 1.5, clips=clips) for clips in ("", 'seam="0"'))
    assert np.array_equal(plain.local["r"], raw.local["r"])


def test_a_stray_first_frame_is_dropped(tmp_path):
    def add_t_pose(rows):
        rows[:, 3] = 130
        return np.vstack([np.r_[0, 93, np.zeros(rows.shape[1] - 2)], rows])

    clip = changed_bvh(tmp_path, STEPS, add_t_pose)
    take = loop(tmp_path, clip, 1.5)
    assert moves(take).max() < 0.05 and take.yaw("hips") == approx(0, abs=1)
    assert "stray frame" in findings(clip, "note")
    assert loop(tmp_path, clip, 0.1, clips='from="0"').place("leftHand")[0, Y] > 1.3


def raising_arms(folder, degrees, seconds):
    """A frame for each angle, so many seconds apart."""
    def pose(rows):
        rows = np.zeros((len(degrees), rows.shape[1]))
        rows[:, Y], rows[:, 3 * 7 + 5], rows[:, 3 * 11 + 5] = 93, degrees, np.negative(degrees)
        return rows

    clip = changed_bvh(folder, STEPS, pose)
    return write(clip, re.sub("Frame Time:.*", f"Frame Time: {seconds}", clip.read_text()))


@pytest.mark.parametrize("degrees, seconds", [([0, -80], 0.04), ([0, -80, -80], 0.04),
                                              ([0] + [-80, -60] * 8, 0.2)])
def test_a_rest_frame_before_a_pose_is_dropped(tmp_path, degrees, seconds):
    clip = raising_arms(tmp_path, degrees, seconds)
    assert loop(tmp_path, clip, 0.5).place("leftHand")[:, Y].max() < 1
    assert "stray frame" in findings(clip, "note")


@pytest.mark.parametrize("degrees, seconds", [([0, -80], 1), ([0, 50, 90], 0.1), ([20, -80], 0.1)])
def test_a_few_keyed_poses_are_all_played(tmp_path, degrees, seconds):
    assert "stray frame" not in findings(raising_arms(tmp_path, degrees, seconds), "note")


def test_a_played_walk_keeps_its_footing_and_stays_where_it_ends(tmp_path):
    walk = tmp_path / "walk.bvh"
    script = write(tmp_path / "walk.txt", "0 /character/agent/walk 0 9")
    assert run("bake", script, "--seconds", 4, "-o", walk).returncode == 0
    take = bake(tmp_path, f'<clips file="{walk}" name="x" from="2"/><layer name="l"/>',
                "0 /character/agent/layer/l/play x", seconds=3)
    feet = np.stack([take.place(role)[30:110, Z] for role in ("leftFoot", "rightFoot")])
    assert np.median(abs(np.diff(feet)).min(axis=0)) * 60 < 0.15
    along = take.place("hips")[:, Z]
    assert along[-1] > 2.3 and along.max() - along[-1] < 0.05


def test_a_late_first_key_is_not_waited_for(tmp_path):
    take = loop(tmp_path, "late-first-key.gltf", 1)
    assert take.place("leftHand")[-1, Y] == approx(0.9, abs=0.08)
    assert 'from="0"' in findings("late-first-key.gltf", "note")


def test_a_files_only_clip_answers_to_its_name(tmp_path):
    clips = f'<clips file="{CASES}/waving.gltf"/><clips file="{CASES}/nodding.gltf"/>'
    by_file, by_take, other = (
        bake(tmp_path, f'{clips}<layer name="l" motion="{motion}"/>', seconds=0.5).local["r"]
        for motion in ("nodding", "mixamo.com.2", "waving"))
    assert np.array_equal(by_file, by_take) and not np.array_equal(by_file, other)


@pytest.mark.parametrize("seconds, rise", [(1, 0), (0.07, 0.1)], ids=["still", "poses"])
def test_a_take_of_poses_does_not_count_beside_a_motion(tmp_path, seconds, rise):
    def add_take(document):
        keys = base64.b64encode(struct.pack("<8f", 0, seconds, 0, 0.1, 0, 0, 0.1 + rise, 0))
        view, first = len(document["bufferViews"]), len(document["accessors"])
        document["bufferViews"].append({"buffer": len(document["buffers"]), "byteLength": 32})
        document["buffers"].append(
            {"uri": "data:application/octet-stream;base64," + keys.decode(), "byteLength": 32})
        document["accessors"] += [
            {"bufferView": view, "byteOffset": offset, "type": kind, "componentType": 5126,
             "count": 2} for offset, kind in ((0, "SCALAR"), (8, "VEC3"))]
        document["animations"].insert(0, {
            "name": "Take 001", "samplers": [{"input": first, "output": first + 1}],
            "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]})

    clip = changed_gltf(tmp_path, "frame-as-rest.gltf", add_take)
    assert ('"Take 001" holds one pose' in findings(clip, "note")) == (rise == 0)
    assert np.ptp(loop(tmp_path, clip, 0.5).yaw("head")) > 45


def test_a_clip_that_moves_nothing_that_the_avatar_has_is_warned_of(tmp_path):
    loop(tmp_path, stepping(tmp_path), 0.1, avatar="half-body.gltf", says="stands still")


def test_a_frame_too_few_is_a_warning():
    assert check("frame-count.bvh")["ok"]
    assert "31 frames, not the 32" in findings("frame-count.bvh", "warning")


def test_what_cannot_be_right_is_warned_of(tmp_path):
    assert "rises or falls 51 m" in findings(stepping(tmp_path, y=5100), "warning")
    swapped = stepping(tmp_path, ("OFFSET 9 -4", "OFFSET -9.0 -4"), ("OFFSET -9 -4", "OFFSET 9 -4"))
    assert "twisted" in findings(swapped, "warning")


# Replacements in the skeleton of STEPS.
NO_REST_POSE = [("OFFSET 0 -42 0", "OFFSET 0 42 0"), ("OFFSET 0 -41 0", "OFFSET 0 41 0")]
SHORT_LEGS = [("42 0", "28 0"), ("41 0", "27 0")]
BROAD = [("4 11 0", "14 11 0")]
TAIL = [("JOINT LeftUpLeg", """JOINT Tail1 { OFFSET 0 -9 0 CHANNELS 0
    JOINT Tail2 { OFFSET 0 -9 0 CHANNELS 0 End Site { OFFSET 0 -9 0 } } } JOINT LeftUpLeg""")]


def on_all_fours(folder, replacements, knees=0, hips=90):
    """The trunk is level, and the arms and thighs swing under it."""
    def pose(rows):
        rows[:] = 0
        swing = 10 * np.sin(np.linspace(0, 2 * np.pi, len(rows)))
        thighs = (180 if NO_REST_POSE[0] in replacements else 0) - hips
        rows[:, Y], rows[:, 4] = 60, hips
        for arm, leg, side in ((7, 14, 1), (11, 18, -1)):
            rows[:, 3 * arm + 3] = -90 * side
            rows[:, 3 * leg + 4], rows[:, 3 * leg + 7] = thighs + side * swing, knees
        return rows

    return changed_bvh(folder, STEPS, pose, *replacements)


@pytest.mark.parametrize("body, hips", [(SHORT_LEGS, 90), (TAIL, 90), (SHORT_LEGS + TAIL, 45)],
                         ids=["long trunk", "tail", "half risen"])
def test_an_animal_without_a_skin_is_no_humanoid(tmp_path, body, hips):
    clip = on_all_fours(tmp_path, NO_REST_POSE + body, hips=hips)
    assert not check(clip)["humanoid"]
    assert "built like an animal" in findings(clip, "warning")


@pytest.mark.parametrize("body, knees", [
    (NO_REST_POSE, 0), (NO_REST_POSE + SHORT_LEGS + BROAD, 0), (NO_REST_POSE + SHORT_LEGS, 90),
    (NO_REST_POSE + TAIL, 90), (SHORT_LEGS + TAIL, 0)],
    ids=["person", "stocky", "short-legged on its knees", "tailed on its knees", "rigged standing"])
def test_a_person_on_all_fours_is_a_humanoid(tmp_path, body, knees):
    clip = on_all_fours(tmp_path, body, knees)
    assert check(clip)["humanoid"] and not findings(clip, "warning")


def test_a_capture_that_kneels_with_its_feet_up_has_its_knees_on_the_floor(tmp_path):
    take = loop(tmp_path, on_all_fours(tmp_path, [], knees=130), 0.5)
    assert take.place("leftLowerLeg")[:, Y] == approx(0.04, abs=0.02)
    assert take.place("leftFoot")[:, Y].min() > 0.2
    assert take.place("leftMiddleDistal")[:, Y] == approx(0.02, abs=0.021)


def test_a_foot_is_where_the_shin_ends_whatever_it_is_called(tmp_path):
    clip = stepping(tmp_path, ("Foot", "Toe"), ("ToeBase", "ToeEnd"))
    assert_stands(loop(tmp_path, clip, 0.5))


def test_a_mesh_that_is_named_after_a_bone_takes_no_role(tmp_path):
    meshes = [(f"JOINT {side}{end}", f"JOINT {side[0]}_{bone}_Mesh {{ OFFSET 0 0 0 CHANNELS 0 "
               f"End Site {{ OFFSET 0 0 0 }} }} JOINT {side}{end}")
              for side in ("Left", "Right")
              for bone, end in (("Tibia", "Foot"), ("Radius", "Hand"))]
    prefixed = [(f"JOINT {side}", f"JOINT Character1_{side}") for side in ("Left", "Right")]
    roles = check(stepping(tmp_path, *meshes, *prefixed))["roles"]
    assert [roles.get(role) for role in ("leftLowerLeg", "rightLowerArm", "rightHand")] == [
        "Character1_LeftLeg", "Character1_RightForeArm", "Character1_RightHand"]


def test_a_lone_pose_after_a_rest_frame_is_held_at_any_rate(tmp_path):
    def pose(rows):
        rows = np.zeros((3, rows.shape[1]))
        rows[:, Y] = 93
        for column, degrees in ((3 * 7 + 5, -80), (3 * 11 + 5, 80), (3 * 14 + 4, -20),
                                (3 * 18 + 4, 20)):
            rows[1:, column] = degrees
        return rows

    clip = changed_bvh(tmp_path, STEPS, pose)
    write(clip, re.sub("Frame Time:.*", "Frame Time: 0.5", clip.read_text()))
    assert loop(tmp_path, clip, 1).place("leftHand")[:, Y].max() < 1
    assert "stray frame" in findings(clip, "note")


def test_an_avatars_own_clip_from_far_away_plays_at_its_place(tmp_path):
    def stand_aside(rows):
        rows[:, :4] = [240, 93, -120, 0]
        return rows

    file = changed_bvh(tmp_path, STEPS, stand_aside)
    assert loop(tmp_path, file, 0.5, avatar=file).place("hips")[:, [X, Z]] == approx(0, abs=0.01)


def test_feet_stay_put_as_long_thighs_sit_down(tmp_path):
    avatar = stepping(tmp_path, ("42 0", "54 0"), ("41 0", "29 0"))
    planted, loose = (bake(tmp_path, f'<feet plant="{plant}"/><layer name="l" motion="sit_down"/>',
                           avatar=avatar, seconds=1.4) for plant in ("on", "off"))
    assert np.ptp(planted.place("hips")[:, Z]) > 0.3
    assert np.ptp(planted.place("leftFoot")[:, Z]) < 0.02
    assert np.ptp(loose.place("leftFoot")[:, Z]) > 0.08
