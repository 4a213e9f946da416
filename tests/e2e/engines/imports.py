"""Models for Godot's own importers, and how far what they show is from the daemon's pose."""
import numpy as np

from harness import wait_until

from . import figures
from .godot import Godot

# Textures, levels of detail and clips only take time.
SETTINGS = """[remap]
importer="scene"
importer_version=1
type="PackedScene"
[params]
animation/import=false
gltf/embedded_image_handling=0
fbx/embedded_image_handling=0
fbx/importer=0
meshes/create_shadow_meshes=false
meshes/ensure_tangents=false
meshes/generate_lods=false
"""
BONE_MAP = """[gd_resource type="BoneMap" format=3]
[sub_resource type="SkeletonProfileHumanoid" id="profile"]
[resource]
profile = SubResource("profile")
"""


def add_model(godot, name, data, skeleton=None, joints=()):
    """With the path of its `skeleton` and the daemon's `joints`, Fix Silhouette is applied."""
    (godot.project / name).write_bytes(data)
    settings = SETTINGS
    if skeleton:
        (godot.project / f"{name}.tres").write_text(BONE_MAP + "".join(
            f'bone_map/{Godot.role_name(joint["role"])} = &"{joint["name"].replace(":", "_")}"\n'
            for joint in joints if joint["role"]))
        settings += (f'_subresources={{"nodes":{{"PATH:{skeleton}":{{'
                     f'"retarget/bone_map":Resource("res://{name}.tres"),'
                     '"retarget/rest_fixer/fix_silhouette/enable":true}}}\n')
    (godot.project / f"{name}.import").write_text(settings)


def still_pose(daemon):
    """The rig, and a frame once two are alike."""
    def probe():
        rig, *lines = [line for line in daemon.watch(0.1) if line["type"] in ("rig", "frame")]
        return len(lines) > 1 and lines[-2]["r"] == lines[-1]["r"] and (rig, lines[-1])

    return wait_until(probe)


def show(godot, daemon, name):
    """The model's state and bones, once it follows the daemon's character, at the origin."""
    godot.ask("clear")
    godot.ask("build_model", f"res://{name}",
              {"port": daemon.ports["web"], "place_on_connect": False})
    state = godot.until(lambda state: ["connected"] in state["signals"] and state["frames"] > 0)
    return state, godot.ask("bones")


def centimetres_off(rig, frame, bones):
    """From each humanoid joint to the nearest bone, so that no name is trusted."""
    wanted = figures.chain(rig["joints"], frame)[:, :3, 3]
    shown = np.array([bone["t"] for bone in bones])
    return {joint["role"]: 100 * np.linalg.norm(shown - place, axis=1).min()
            for joint, place in zip(rig["joints"], wanted) if joint["role"]}


def degrees_of_skin(plain, other):
    """How differently each bone of two imports of one file turns the skin."""
    return {a["name"]: figures.degrees_apart(a["skin"], b["skin"])
            for a, b in zip(plain, other, strict=True) if a["skin"]}
