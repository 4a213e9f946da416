"""A .glb baked from an FBX avatar has its meshes, where they belong."""

import base64

import numpy as np
import pytest

from glb_file import PIXEL, Glb, assert_valid

# A square of 100 cm with a texture and a blendshape, hung 50 cm above a bone.
SIGN = """; FBX 7.4.0 project file
FBXHeaderExtension: {
 FBXVersion: 7400
}
Objects: {
 Model: 1, "Model::post", "LimbNode" {
  Version: 232
 }
 Model: 2, "Model::sign", "Mesh" {
  Version: 232
  Properties70: {
   P: "Lcl Translation", "Lcl Translation", "", "A",0,50,0
  }
 }
 Geometry: 3, "Geometry::square", "Mesh" {
  Vertices: *12 {
   a: 0,0,0,100,0,0,100,100,0,0,100,0
  }
  PolygonVertexIndex: *4 {
   a: 0,1,2,-4
  }
  LayerElementMaterial: 0 {
   MappingInformationType: "AllSame"
   ReferenceInformationType: "IndexToDirect"
   Materials: *1 {
    a: 0
   }
  }
  Layer: 0 {
   LayerElement: {
    Type: "LayerElementMaterial"
    TypedIndex: 0
   }
  }
 }
 Material: 4, "Material::paint", "" {
  ShadingModel: "phong"
 }
 Texture: 5, "Texture::picture", "" {
  RelativeFilename: "PATH"
 }
 Deformer: 6, "Deformer::shapes", "BlendShape" {
 }
 Deformer: 7, "SubDeformer::bend", "BlendShapeChannel" {
 }
 Geometry: 8, "Geometry::bend", "Shape" {
  Indexes: *1 {
   a: 1
  }
  Vertices: *3 {
   a: 0,0,25
  }
  Normals: *3 {
   a: 0,0,0
  }
 }
}
Connections: {
 C: "OO",1,0
 C: "OO",2,1
 C: "OO",3,2
 C: "OO",4,2
 C: "OP",5,4,"DiffuseColor"
 C: "OO",6,3
 C: "OO",7,6
 C: "OO",8,7
}
"""


def bake(animblend, avatar, folder):
    done = animblend("bake", "--avatar", avatar, "--seconds", 0.1, "-o", folder / "baked.glb")
    assert done.returncode == 0, done.stderr
    return Glb((folder / "baked.glb").read_bytes())


def bake_sign(animblend, folder, texture_path):
    (folder / "model").mkdir(exist_ok=True)
    (folder / "model/sign.fbx").write_text(SIGN.replace("PATH", texture_path))
    return bake(animblend, folder / "model/sign.fbx", folder)


def test_a_mesh_without_a_skin_and_its_blendshape(animblend, tmp_path):
    glb = bake_sign(animblend, tmp_path, "missing.png")
    corners = glb.skinned("sign")
    assert len(corners) == 6
    assert [*corners.min(0), *corners.max(0)] == pytest.approx([0, 0.5, 0, 1, 1.5, 0], abs=1e-6)
    (mesh,) = glb.json["meshes"]
    assert mesh["extras"]["targetNames"] == ["bend"]
    sparse = glb.json["accessors"][mesh["primitives"][0]["targets"][0]["POSITION"]]["sparse"]
    moved = np.frombuffer(glb.view(sparse["indices"]["bufferView"]), "<u4")
    offsets = np.frombuffer(glb.view(sparse["values"]["bufferView"]), "<f4").reshape(-1, 3)
    assert np.allclose(corners[moved] + offsets, [1, 0.5, 0.25])
    assert "images" not in glb.json


@pytest.mark.toolchain
def test_a_texture_beside_the_file_is_taken_in(animblend, tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model/a b.png").write_bytes(base64.b64decode(PIXEL))
    glb = bake_sign(animblend, tmp_path, r"C:\Users\art\a b.png")
    assert glb.view(glb.json["images"][0]["bufferView"]) == base64.b64decode(PIXEL)
    assert assert_valid(tmp_path / "baked.glb")["hasTextures"]


def test_a_texture_outside_its_folder_is_not(animblend, tmp_path):
    (tmp_path / "private.png").write_bytes(base64.b64decode(PIXEL))
    assert "images" not in bake_sign(animblend, tmp_path, "../private.png").json


def test_eyes_with_a_geometric_transform_sit_on_their_bones(animblend, data, tmp_path):
    glb = bake(animblend, data / "assets/autodesk/Ingrid.FBX", tmp_path)
    for mesh, joint in ("h_L_eye", "LeftEye"), ("h_R_eye", "RightEye"):
        assert np.linalg.norm(glb.skinned(mesh).mean(0) - glb.joint(joint)) < 0.015
    heights = glb.skinned("H_DDS_HighRes")[:, 1]
    assert abs(heights.min()) < 0.03 and 0.05 < heights.max() - glb.joint("LeftEye")[1] < 0.2
