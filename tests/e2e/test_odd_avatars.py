"""Small avatars, each with one oddity of real exports, from the file to the baked pose."""

import numpy as np
import pytest
from pytest import approx

from baking import DEMO
from harness import GRETA
from odd_files import Y, bake, changed_gltf, check, findings
from poses import degrees_between_rotations


def talk(folder, avatar, *scripts, inside="", **options):
    return bake(folder, GRETA + inside, DEMO, *scripts, avatar=avatar, **options)


def node(document, name):
    """The last of that name."""
    return next(each for each in reversed(document["nodes"]) if each["name"] == name)


def test_mmds_names_give_every_role():
    assert len(check("unknown-names.gltf")["roles"]) == 54


def test_mmds_unit_is_known(tmp_path):
    def enlarge(document):
        for each in document["nodes"]:
            each["translation"] = [value * 12.5 for value in each.get("translation", [0, 0, 0])]

    assert check(changed_gltf(tmp_path, "unknown-names.gltf", enlarge))["scaled_by"] == 0.08


def test_an_fbx_avatar_whose_take_is_one_key():
    report = check("fbx-idle-take.fbx")
    assert report["ok"] and report["blendshapes"] == ["jawOpen"]


@pytest.mark.parametrize("avatar, shapes", [
    ("shape-names.gltf", [f"viseme_{each}" for each in "PP FF aa E ih oh ou".split()]),
    ("accessor-names.gltf", ["jawOpen", "mouthPucker", "eyeBlinkLeft"])])
def test_speech_finds_the_shapes(tmp_path, avatar, shapes):
    take = talk(tmp_path, avatar)
    assert [name for name in shapes if take.shapes[name].max() < 0.1] == []


def test_shapes_may_be_named_on_any_primitive(tmp_path):
    def move_names(document):
        mesh = document["meshes"][0]
        mesh["primitives"].append({**mesh["primitives"][0], "extras": mesh.pop("extras")})

    assert check(changed_gltf(tmp_path, "authored-weight.gltf", move_names))["blendshapes"] == [
        "Weight"]


def test_character_creators_jaw_turns_with_its_shape(tmp_path):
    take = talk(tmp_path, "jaw-bone.gltf")
    opening = degrees_between_rotations(take.turn("head"), take.turn("CC_Base_JawRoot"))
    assert 5 < opening.max() < 15
    assert np.corrcoef(opening, take.shapes["Jaw_Open"])[0, 1] > 0.95


@pytest.mark.parametrize("name", ["mood", "happy"])
def test_a_vrm_expression_blocks_blinks(tmp_path, name):
    shapes = talk(tmp_path, "vrm-override.gltf", f"0 /character/agent/shape/{name} 1 0").shapes
    assert shapes["mood"].min() == 1 and shapes["lids"].max() == 0 and shapes["open"].max() > 0.9


def test_a_vrm_expression_damps_the_mouth_by_its_weight(tmp_path):
    def blend(document):
        happy = document["extensions"]["VRMC_vrm"]["expressions"]["preset"]["happy"]
        happy.update(overrideBlink="none", overrideMouth="blend")

    avatar = changed_gltf(tmp_path, "vrm-override.gltf", blend)
    free, damped = (talk(tmp_path, avatar, f"0 /character/agent/shape/happy {weight} 0").shapes
                    for weight in (0, 0.25))
    assert damped["open"] == approx(0.75 * free["open"], abs=1e-4)
    assert damped["lids"].max() == free["lids"].max() > 0.9


def test_a_mask_names_a_vrm_expression(tmp_path):
    shapes = talk(tmp_path, "vrm-override.gltf", inside=(
        '<mask name="m"><shape name="aa"/></mask><layer name="g" source="greta" mask="m"/>')).shapes
    assert shapes["open"].max() > 0.9 and shapes["lids"].max() == 0


def test_the_arms_of_a_half_body_hang(tmp_path):
    take = talk(tmp_path, "half-body.gltf")
    assert take.place("leftHand")[[take.at(0.5), -1], Y] == approx(0.9, abs=0.08)


def test_a_shape_that_nothing_drives_keeps_its_weight(tmp_path):
    assert talk(tmp_path, "authored-weight.gltf").shapes["Weight"] == approx(-0.6)


def test_a_second_armature_follows_the_body(tmp_path):
    take = talk(tmp_path, "second-armature.gltf")
    assert np.ptp(take.yaw("head")) > 20
    assert degrees_between_rotations(take.turn("head"), take.turn("Head.2")).max() < 0.1
    assert take.place("Head.2") == approx(take.place("head"), abs=1e-3)


def test_a_second_armature_that_stands_apart_is_warned_of(tmp_path):
    avatar = changed_gltf(tmp_path, "second-armature.gltf",
                          lambda document: node(document, "Hips").update(translation=[2, 1, 0]))
    assert "will not follow" in findings(avatar, "warning")


def test_legs_with_swapped_names_are_warned_of(tmp_path):
    def swap(document):
        node(document, "LeftUpLeg")["translation"][0] *= -1
        node(document, "RightUpLeg")["translation"][0] *= -1

    assert "under its right arm" in findings(changed_gltf(tmp_path, "figure.gltf", swap), "warning")


def test_a_giant_is_pointed_out(tmp_path):
    avatar = changed_gltf(tmp_path, "figure.gltf", lambda document: node(document, "Hips").update(
        scale=[3, 3, 3], translation=[0, 2.85, 0]))
    assert "4.7 m high" in findings(avatar, "note")


def test_an_avatar_that_stands_beside_its_origin_is_centred(tmp_path):
    def set_aside(document):
        root = document["nodes"][document["scenes"][0]["nodes"][0]]
        root["translation"] = list(np.add(root.get("translation", [0, 0, 0]), [0.3, 0, -0.4]))

    avatar = changed_gltf(tmp_path, "figure.gltf", set_aside)
    assert "from its file's origin" in findings(avatar, "note")
    assert talk(tmp_path, avatar, seconds=0.1).place("hips")[0, ::2] == approx(0, abs=0.02)
