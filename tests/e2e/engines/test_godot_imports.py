"""Models as Godot's own importers make them, against the daemon's pose of the same file."""
import json

import pytest

from glb_file import edit_glb
from harness import PROGRAM, run

from .imports import add_model, centimetres_off, degrees_of_skin, show, still_pose

pytestmark = pytest.mark.toolchain

AGENT = "/character/agent/"
RUNNING = '<blend1d name="pose" parameter="p"><child motion="run" at="0"/></blend1d>'


def posed(serve, avatar):
    daemon = serve(f'<character name="agent" avatar="{avatar}">{RUNNING}'
                   '<layer name="base" motion="pose" offset="0.2"/></character>')
    daemon.ok(AGENT + "layer/base/speed", 0)
    return daemon, *still_pose(daemon)


def node_named(document, name):
    return next(node for node in document["nodes"] if node.get("name") == name)


def repeat_names(document):
    """A mesh has a bone's name, and so has another bone."""
    node_named(document, "Hair")["name"] = "Head"
    node_named(document, "Body")["name"] = "Hips"
    node_named(document, "Spine1")["name"] = "Spine"


def drop_names(document):
    for node in document["nodes"]:
        del node["name"]


def stoop(document):
    """Fix Silhouette straightens whatever is over 15 degrees from its profile."""
    for name in ("Spine1", "Head"):
        node_named(document, name)["translation"][2] = 0.07


def hide_shape_names(document):
    """As VRM 0.x has them. A second face has as many shapes, in another order."""
    face = document["meshes"][node_named(document, "Face")["mesh"]]
    names = face.pop("extras")["targetNames"]
    mask = face | {"name": "Mask", "primitives": [
        face["primitives"][0] | {"extras": {"targetNames": names[::-1]}}]}
    face["primitives"][0]["extras"] = {"targetNames": names}
    document["scenes"][0]["nodes"].append(len(document["nodes"]))
    document["nodes"].append(node_named(document, "Face") | {
        "name": "Mask", "mesh": len(document["meshes"])})
    document["meshes"].append(mask)


@pytest.fixture(scope="module")
def project(running_godot):
    """With the mannequin imported after each change, and stooping with Fix Silhouette."""
    mannequin = (PROGRAM.parent / "generated/mannequin.glb").read_bytes()
    for change in (repeat_names, drop_names, stoop, hide_shape_names):
        add_model(running_godot, f"{change.__name__}.glb", edit_glb(mannequin, change))
    baked = running_godot.project / "rig.jsonl"
    run("bake", "--seconds", 0.1, "--no-frames", "-o", baked)
    rig = json.loads(baked.read_text().splitlines()[0])
    add_model(running_godot, "fixed.glb", edit_glb(mannequin, stoop), "Skeleton3D", rig["joints"])
    running_godot.run("--import")
    return running_godot.project


@pytest.mark.parametrize("name", ["repeat_names.glb", "drop_names.glb"])
def test_bones_that_the_importer_renames_are_bound(godot, project, serve, name):
    daemon, rig, frame = posed(serve, project / name)
    state, bones = show(godot, daemon, name)
    assert state["unbound"] == [] and state["problems"] == []
    assert max(centimetres_off(rig, frame, bones).values()) < 0.01


def test_fix_silhouette_does_not_bend_the_pose(godot, project, serve):
    daemon, rig, frame = posed(serve, project / "stoop.glb")
    _, plain = show(godot, daemon, "stoop.glb")
    state, fixed = show(godot, daemon, "fixed.glb")
    assert "LeftToes" in [bone["name"] for bone in fixed] and state["unbound"] == []
    assert max(centimetres_off(rig, frame, fixed).values()) < 0.01
    assert max(degrees_of_skin(plain, fixed).values()) < 0.1


def test_shapes_that_the_importer_numbers_are_bound(godot, project, serve):
    daemon, rig, _ = posed(serve, project / "hide_shape_names.glb")
    daemon.ok(AGENT + "shape/jawOpen", 0.5, 0)
    state, _ = show(godot, daemon, "hide_shape_names.glb")
    assert state["unbound"] == [] and state["problems"] == []
    wanted = [0.5 * (name == "jawOpen") for name in rig["shapes"]]
    godot.until(lambda state: state["shapes"] == [wanted, wanted[::-1]])


def test_real_avatars_show_the_daemons_pose(godot, serve, data):
    files = {"robot.glb": "rigs/RobotExpressive.glb", "godette.glb": "vrm/Godette-vrm0.vrm",
             "rocketbox.fbx": "fbx/rocketbox-Female_Adult_01.fbx", "rpm.glb": "rigs/rpm-a-pose.glb"}
    fixed = {"rocketbox.fbx": "Skeleton3D", "rpm.glb": "Armature/Skeleton3D"}
    poses = {name: posed(serve, data / "assets" / file) for name, file in files.items()}
    for name, file in files.items():
        add_model(godot, name, (data / "assets" / file).read_bytes(), fixed.get(name),
                  poses[name][1]["joints"])
    godot.run("--import")

    for name, (daemon, rig, frame) in poses.items():
        state, bones = show(godot, daemon, name)
        assert state["unbound"] == [], name
        assert max(centimetres_off(rig, frame, bones).values()) < 0.1, name
        assert ("LeftUpperLeg" in [bone["name"] for bone in bones]) == (name in fixed)
