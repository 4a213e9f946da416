"""`check` on avatars and clips, and the .glb and .bvh files that `bake` writes."""

import base64
import json
import shutil
import struct
import subprocess

import pytest

from glb_file import PIXEL, assert_valid
from harness import GRETA, PROGRAM, configuration

# The smallest text FBX: one bone.
FBX = """; FBX 7.4.0 project file
FBXHeaderExtension: {
 FBXVersion: 7400
}
Objects: {
 Model: 1, "Model::post", "LimbNode" {
  Version: 232
 }
}
Connections: {
 C: "OO",1,0
}
"""


@pytest.fixture
def bake(animblend, tmp_path):
    def run(name, *arguments):
        path = tmp_path / name
        done = animblend("bake", *arguments, "--seconds", 1, "--rate", 30, "-o", path)
        assert done.returncode == 0, done.stderr
        return path

    return run


@pytest.fixture
def check(animblend):
    def run(path):
        return json.loads(animblend("check", "--json", path).stdout)["files"][0]

    return run


@pytest.fixture
def misspelt(bake):
    """The mannequin as BVH, with a typing mistake in a clavicle's name."""
    path = bake("odd one.bvh")
    path.write_text(path.read_text().replace("JOINT LeftShoulder\n", "JOINT Clavcile_L\n"))
    return path


def test_an_avatar_is_described(animblend, bake, check):
    path = bake("figure.glb")
    report = check(path)
    assert report["ok"] and report["humanoid"] and report["findings"] == []
    assert report["roles"]["leftUpperArm"] == "LeftArm"
    assert "jaw" in report["missing_roles"] and "jawOpen" in report["blendshapes"]
    assert report["clips"][0]["seconds"] == pytest.approx(1, abs=0.04)
    text = animblend("check", path).stdout
    assert text.startswith(f"{path}: ok\n")
    assert ["leftUpperArm", "LeftArm"] in [line.split() for line in text.splitlines()]


def test_the_advice_for_a_near_miss_works(check, misspelt, tmp_path):
    finding = next(f for f in check(misspelt)["findings"] if "leftShoulder" in f["message"])
    assert 'did you mean "Clavcile_L"?' in finding["message"]
    advice = finding["advice"]
    element = advice[advice.index("<"):advice.rindex(">") + 1]
    config = tmp_path / "scene.xml"
    config.write_text(configuration(
        f'<character name="a" avatar="{misspelt.name}">{element}{GRETA}</character>'))
    assert check(config)["characters"][0]["roles"]["leftShoulder"] == "Clavcile_L"


def test_a_bad_file_fails_but_the_others_are_checked(animblend, bake, tmp_path):
    good = bake("good.glb")
    bad = tmp_path / "bad.glb"
    bad.write_bytes(good.read_bytes()[:1000])
    done = animblend("check", bad, good)
    assert done.returncode == 1
    assert f"{bad}: truncated" in done.stderr and f"{good}: ok" in done.stdout
    answer = json.loads(animblend("check", "--json", bad, good).stdout)
    assert [answer["ok"]] + [file["ok"] for file in answer["files"]] == [False, False, True]
    assert animblend("check").returncode == 2


@pytest.mark.parametrize("start, cause", [
    ('bind="0.0.0.0">', "<allow"), ('><osc port="99999"/>', "99999")])
def test_what_serve_would_refuse_fails(animblend, tmp_path, start, cause):
    config = tmp_path / "scene.xml"
    config.write_text(f'<animblend version="1" {start}<character name="a"/></animblend>')
    done = animblend("check", config)
    assert done.returncode == 1
    assert f"{config}:1" in done.stderr and cause in done.stderr


def test_a_wrong_override_names_its_own_line_once(animblend, tmp_path):
    config = tmp_path / "scene.xml"
    config.write_text('<animblend version="1"><character name="a">\n'
                      '<humanoid><bone role="head" joint="Skull"/></humanoid>'
                      '</character></animblend>')
    assert animblend("check", config).stderr.startswith(f'animblend: {config}:2: unknown joint')


def test_a_copy_of_the_program_reads_fbx(tmp_path):
    program = shutil.copy(PROGRAM, tmp_path / "elsewhere")
    (tmp_path / "post.fbx").write_text(FBX)
    done = subprocess.run([program, "check", "--json", "post.fbx"], cwd=tmp_path,
                          capture_output=True, timeout=60, check=True)
    assert json.loads(done.stdout)["files"][0]["other_joints"] == ["post"]


@pytest.mark.toolchain
def test_the_mannequin_and_a_skeleton_validate(bake):
    assert assert_valid(bake("mannequin.glb"))["hasSkins"]
    assert_valid(bake("skeleton.glb", "--avatar", bake("skeleton.bvh")))


@pytest.mark.toolchain
def test_loose_files_are_taken_in(bake, tmp_path):
    (tmp_path / "a b.png").write_bytes(base64.b64decode(PIXEL))
    (tmp_path / "odd.bin").write_bytes(b"x")
    (tmp_path / "point.bin").write_bytes(struct.pack("<3f", 1, 2, 3))
    avatar = tmp_path / "loose.gltf"
    avatar.write_text(json.dumps({
        "asset": {"version": "2.0"},
        "images": [{"uri": "a%20b.png"}],
        "buffers": [{"uri": "odd.bin", "byteLength": 1}, {"uri": "point.bin", "byteLength": 12}],
        "bufferViews": [{"buffer": 1, "byteLength": 12}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 1,
                       "min": [1, 2, 3], "max": [1, 2, 3]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 0}]}],
        "nodes": [{"mesh": 0, "matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1]}],
    }))
    resources = assert_valid(bake("whole.glb", "--avatar", avatar))["resources"]
    assert sorted(each["storage"] for each in resources) == ["buffer-view", "glb"]


@pytest.mark.toolchain
@pytest.mark.parametrize("avatar", [
    "rigs/rpm-brunette-t.glb", "rigs/RobotExpressive.glb", "gltf/CesiumMan.gltf",
    "vrm/Godette-vrm0.vrm", "fbx/maya_blend_shape_cube_7700_binary.fbx", "autodesk/Paul.fbx",
    "autodesk/Ingrid.FBX", "fbx/test-kun.fbx", "fbx/rocketbox-Female_Adult_01.fbx"])
def test_real_avatars_validate(bake, data, avatar):
    recording = data / "recordings" / "push-demo.abrec"
    assert_valid(bake("avatar.glb", "--avatar", data / "assets" / avatar, recording))
