"""Small files, each with one oddity of real exports, from the file to the baked pose."""

import json

import numpy as np
import pytest
from pytest import approx

from baking import DEMO, make, write
from harness import ROOT, configuration, run
from poses import Take, degrees_between_rotations

CASES = ROOT / "tests" / "e2e" / "cases"
X, Y, Z = range(3)


@pytest.fixture
def bake(tmp_path):
    """Bakes an avatar of CASES with inputs, of which a string is a script."""
    def take(avatar, *inputs, says=""):
        inputs = [write(tmp_path / "script.txt", each) if str(each).startswith("0 ") else each
                  for each in inputs]
        return Take(make("bake", tmp_path / "out.jsonl", "--avatar", CASES / avatar, *inputs,
                         "--rate", 25, says=says))

    return take


@pytest.fixture
def loop(tmp_path):
    """Loops a clip file of CASES, on the mannequin or on another of them."""
    def take(clip, seconds, avatar=None, clips="", layer="", says=""):
        avatar = f'avatar="{CASES / avatar}"' if avatar else ""
        config = write(tmp_path / "scene.xml", configuration(
            f'<character name="agent" {avatar}><clips file="{CASES / clip}" name="x" {clips}/>'
            f'<layer name="l" motion="x" {layer}/></character>'))
        return Take(make("bake", tmp_path / "out.jsonl", "--config", config, "--seconds", seconds,
                         says=says))

    return take


def check(name):
    return json.loads(run("check", "--json", CASES / name).stdout)["files"][0]


def findings(report, severity):
    return " ".join(each["message"] + each.get("advice", "") for each in report["findings"]
                    if each["severity"] == severity)


def assert_stands(take, row=slice(None)):
    assert take.place("head")[row, Y] == approx(1.5, abs=0.08)
    assert take.place("hips")[row, Y] == approx(0.95, abs=0.08)
    assert take.place("leftFoot")[row, Y].min() == approx(0.08, abs=0.04)


@pytest.mark.parametrize("clip", [
    "leftover-pose.gltf", "motion-up-axis.bvh", "posed-odd-names.gltf", "zero-offsets.bvh"])
def test_a_clip_stands_however_its_nodes_were_saved(loop, clip):
    assert_stands(loop(clip, 0.5))


def test_a_clip_on_the_avatars_own_bones_is_copied(loop):
    take = loop("frame-as-rest.gltf", 0.5, "figure.gltf")
    assert take.yaw("head")[[0, -1]] == approx([0, 50], abs=1)


def test_a_strafe_goes_sideways(loop):
    take = loop("heading.gltf", 2, "figure.gltf", layer='root-motion="on"')
    assert take.place("hips")[-1, [X, Z]] == approx([2.6, 0], abs=0.05)


def test_a_fall_that_was_saved_lying_begins_upright(loop):
    take = loop("saved-lying.gltf", 0.99, clips='travel="keep"')
    assert_stands(take, 0)
    assert take.place("head")[-1, Y] < 0.3


def test_a_clip_in_centimetres_takes_the_avatars_unit(loop):
    take = loop("units.gltf", 0.2, "units-avatar.gltf")
    assert take.place("hips")[:, Y] == approx(0.9, abs=0.08)


def test_root_motion_carries_a_turn_on_the_spot(loop):
    take = loop("root-motion.bvh", 2.5, layer='root-motion="on"')
    yaw = take.yaw("hips")
    assert yaw[[0, take.at(1), take.at(2)]] == approx([0, 90, 180], abs=2)
    assert np.diff(yaw).min() > -0.1


def test_a_late_first_key_is_not_waited_for(loop):
    take = loop("late-first-key.gltf", 1)
    assert take.place("leftHand")[-1, Y] == approx(0.9, abs=0.08)
    assert 'from="0"' in findings(check("late-first-key.gltf"), "note")


def test_a_files_only_clip_answers_to_its_name(tmp_path):
    def play(motion):
        config = write(tmp_path / "scene.xml", configuration(
            f'<character name="agent"><clips file="{CASES}/waving.gltf"/>'
            f'<clips file="{CASES}/nodding.gltf"/><layer name="l" motion="{motion}"/></character>'))
        return make("bake", tmp_path / "out.jsonl", "--config", config, "--seconds", 0.5)

    assert play("nodding") == play("mixamo.com.2")


def test_mmds_names_give_every_role():
    assert len(check("unknown-names.gltf")["roles"]) == 54


def test_a_frame_too_few_is_a_warning():
    report = check("frame-count.bvh")
    assert report["ok"] and "31 frames, not the 32" in findings(report, "warning")


def test_an_fbx_avatar_whose_take_is_one_key():
    report = check("fbx-idle-take.fbx")
    assert report["ok"] and report["blendshapes"] == ["jawOpen"]


@pytest.mark.parametrize("avatar, shapes", [
    ("shape-names.gltf", [f"viseme_{each}" for each in "PP FF aa E ih oh ou".split()]),
    ("accessor-names.gltf", ["jawOpen", "mouthPucker", "eyeBlinkLeft"])])
def test_speech_finds_the_shapes(bake, avatar, shapes):
    take = bake(avatar, DEMO)
    assert [name for name in shapes if take.shapes[name].max() < 0.1] == []


def test_character_creators_jaw_turns_with_its_shape(bake):
    take = bake("jaw-bone.gltf", DEMO)
    opening = degrees_between_rotations(take.turn("head"), take.turn("CC_Base_JawRoot"))
    assert 5 < opening.max() < 15
    assert np.corrcoef(opening, take.shapes["Jaw_Open"])[0, 1] > 0.95


@pytest.mark.parametrize("name", ["mood", "happy"])
def test_a_vrm_expression_blocks_blinks(bake, name):
    assert bake("vrm-override.gltf", DEMO).shapes["lids"].max() > 0.9
    shapes = bake("vrm-override.gltf", DEMO, f"0 /character/agent/shape/{name} 1 0").shapes
    assert shapes["mood"].min() == 1 and shapes["lids"].max() == 0 and shapes["open"].max() > 0.9


def test_the_arms_of_a_half_body_hang(bake):
    take = bake("half-body.gltf", DEMO)
    assert take.place("leftHand")[[take.at(0.5), -1], Y] == approx(0.9, abs=0.08)


def test_a_shape_that_nothing_drives_keeps_its_weight(bake):
    assert bake("authored-weight.gltf", "--seconds", 1).shapes["Weight"] == approx(-0.6)


def test_a_second_armature_follows_the_body(bake):
    take = bake("second-armature.gltf", DEMO)
    assert np.ptp(take.yaw("head")) > 20
    assert degrees_between_rotations(take.turn("head"), take.turn("Head.2")).max() < 0.1
    assert take.place("Head.2") == approx(take.place("head"), abs=1e-3)
