"""Avatars, their textures and their close-ups."""

import base64
import json
import struct

import numpy as np
import pytest

from glb_file import Glb
from .helpers import ENTER, count_of, picture

pytestmark = pytest.mark.toolchain

BACKDROP = (0x2B, 0x32, 0x3E)
GREEN, GREY = (0, 255, 0), (0xA8, 0xA2, 0x9A)
BARE = "/?controls=off&guides=off"
# A square with a black material, whose texture has no Video and no "FileName".
SIGN = """; FBX 7.4.0 project file
FBXHeaderExtension:  {
\tFBXHeaderVersion: 1003
\tFBXVersion: 7400
}
Objects:  {
\tGeometry: 1, "Geometry::square", "Mesh" {
\t\tVertices: *12 {
\t\t\ta: -50,0,0,50,0,0,50,100,0,-50,100,0
\t\t}
\t\tPolygonVertexIndex: *4 {
\t\t\ta: 0,1,2,-4
\t\t}
\t}
\tModel: 2, "Model::sign", "Mesh" {
\t\tVersion: 232
\t}
\tMaterial: 3, "Material::paint", "" {
\t\tShadingModel: "lambert"
\t\tProperties70:  {
\t\t\tP: "DiffuseColor", "Color", "", "A",0,0,0
\t\t}
\t}
\tTexture: 4, "Texture::picture", "" {
\t\tFilename: "D:\\art\\old name.fbm\\paint #1.png"
\t}
}
Connections:  {
\tC: "OO",2,0
\tC: "OO",1,2
\tC: "OO",3,2
\tC: "OP",4,3, "DiffuseColor"
}
"""


def serve_avatar(serve, path):
    return serve(f'<character name="agent" avatar="{path}"><layer name="still"/></character>')


def ignore_missing_files(page):
    assert all("404" in error for error in page.errors())


def assert_head_is_framed(page):
    """Its top is in the picture but near the top, and it fills the middle."""
    left, top, right, bottom = map(int, page.box("#canvas"))
    middle = (left + right) // 2
    upper = np.array(page.screenshot(), dtype=int)[top:(top + bottom) // 2, middle - 90:middle + 90]
    is_drawn = abs(upper - BACKDROP).max(axis=2) > 14
    assert 0.05 < is_drawn.any(axis=1).argmax() / len(upper) < 0.6
    assert is_drawn[-10:].mean() > 0.6


def test_a_texture_is_found_and_replaces_a_black_colour(page, serve, tmp_path):
    from PIL import Image

    (tmp_path / "sign.fbx").write_text(SIGN)
    daemon = serve_avatar(serve, "sign.fbx")
    page.open(daemon.url + BARE)
    page.wait_for_text("#notice", "textures not found in or below its folder: paint #1.png")
    assert count_of(picture(page), GREY) > 2000
    ignore_missing_files(page)

    (tmp_path / "old name.fbm").mkdir()
    Image.new("RGB", (2, 2), GREEN).save(tmp_path / "old name.fbm/paint #1.png")
    page.open(daemon.url + BARE)
    assert count_of(picture(page), GREEN) > 2000 and not page.text("#log")


def test_a_texture_as_makehuman_names_it(page, serve, data):
    page.open(serve_avatar(serve, data / "cases/16-viewer-texture.fbx").url + BARE)
    assert page.text("#log").strip() == "agent textures not found in or below its folder: skin.png"
    ignore_missing_files(page)


def test_rocketbox_with_its_textures_beside_it(page, serve, data, tmp_path):
    from PIL import Image

    (tmp_path / "she.fbx").symlink_to(data / "assets/fbx/rocketbox-Female_Adult_01.fbx")
    for part in ("body", "head", "opacity"):
        Image.new("RGBA", (2, 2), GREEN).save(tmp_path / f"f001_{part}_color.tga")
    page.open(serve_avatar(serve, "she.fbx").url + BARE)
    assert count_of(picture(page), GREEN) > 2000
    assert "f001_body_normal.tga" in page.text("#log") and "color" not in page.text("#log")
    ignore_missing_files(page)


def test_the_close_up_fits_a_large_head(page, serve, tmp_path):
    mannequin = Glb(serve().get("/avatars/agent/mannequin.glb"))
    next(node for node in mannequin.json["nodes"] if node["name"] == "Head")["scale"] = [4, 4, 4]
    text = json.dumps(mannequin.json).encode()
    text += b" " * (-len(text) % 4)
    chunks = (struct.pack("<I4s", len(text), b"JSON") + text
              + struct.pack("<I4s", len(mannequin.binary), b"BIN") + mannequin.binary)
    (tmp_path / "big.glb").write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
    page.open(serve_avatar(serve, "big.glb").url + BARE + "&face")
    assert_head_is_framed(page)


@pytest.mark.parametrize("avatar", [
    "rigs/RobotExpressive.glb", "rigs/kaykit-mage.glb", "vrm/Godette-vrm0.vrm",
    "fbx/maya_kenney_character_7700_binary.fbx"])
def test_the_close_up_of_real_avatars(page, serve, data, avatar):
    page.open(serve_avatar(serve, data / "assets" / avatar).url + BARE + "&face")
    assert_head_is_framed(page)
    assert not page.text("#log")


def test_names_are_text_and_a_rig_without_a_mesh_is_a_skeleton(page, serve, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    keys = np.array([0, 1, 0, 0, 0, 1, 0, 0, 0, 1], dtype="<f4").tobytes()
    (tmp_path / "stick.gltf").write_text(json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"name": markup, "children": [1]}, {"name": "top", "translation": [0, 1, 0]}],
        "buffers": [{"byteLength": 40, "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(keys).decode()}],
        "bufferViews": [{"buffer": 0, "byteLength": 40}],
        "accessors": [{"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 2,
                       "type": kind} for offset, kind in ((0, "SCALAR"), (8, "VEC4"))],
        "animations": [{"name": markup, "samplers": [{"input": 0, "output": 1}],
                        "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}],
    }))
    daemon = serve(
        '<character name="&lt;i>a/b" avatar="stick.gltf"><layer name="&lt;i>"/></character>')
    page.open(daemon.url + "/?tab=layers&guides=off")
    assert (picture(page).max(axis=2) > 130).sum() > 100
    page.find("#motions button").send_keys(ENTER)
    page.wait_for_text("#log", "<i>a/b motion <i> finished")
    assert markup in page.text("#motions") and not page.find_all("aside img, aside i")
