"""Reads and validates the .glb files that the program writes."""

import json
import struct
import subprocess

import numpy as np

from harness import PROGRAM

VALIDATE = """
const validator = require(process.argv[1]);
const bytes = new Uint8Array(require("fs").readFileSync(process.argv[2]));
validator.validateBytes(bytes).then((report) => console.log(JSON.stringify(report)));
"""
PIXEL = ("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJ"
         "AAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==")


class Glb:
    def __init__(self, data):
        (size,) = struct.unpack_from("<I", data, 12)
        self.json, self.binary = json.loads(data[20:20 + size]), data[28 + size:]

    def view(self, index):
        view = self.json["bufferViews"][index]
        return self.binary[view["byteOffset"]:view["byteOffset"] + view["byteLength"]]

    def array(self, index, width, kind="<f4"):
        accessor = self.json["accessors"][index]
        size = np.dtype(kind).itemsize
        stride = self.json["bufferViews"][accessor["bufferView"]].get("byteStride", width * size)
        return np.ndarray((accessor["count"], width), kind, self.view(accessor["bufferView"]),
                          accessor.get("byteOffset", 0), (stride, size))

    def place(self, index):
        node = self.json["nodes"][index]
        x, y, z, w = node.get("rotation", [0, 0, 0, 1])
        cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
        local = np.eye(4)
        local[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", 1)
        local[:3, 3] = node.get("translation", 0)
        parents = [i for i, n in enumerate(self.json["nodes"]) if index in n.get("children", [])]
        return self.place(parents[0]) @ local if parents else local

    def skinned(self, name):
        """The vertices of the meshes of that name, at rest."""
        return np.concatenate([self._skin(node) for node in self.json["nodes"] if "skin" in node
                               and self.json["meshes"][node["mesh"]]["name"] == name])

    def _skin(self, node):
        skin = self.json["skins"][node["skin"]]
        attributes = self.json["meshes"][node["mesh"]]["primitives"][0]["attributes"]
        binds = self.array(skin["inverseBindMatrices"], 16).reshape(-1, 4, 4).transpose(0, 2, 1)
        bones = np.array([self.place(joint) for joint in skin["joints"]]) @ binds
        points = np.insert(self.array(attributes["POSITION"], 3), 3, 1, axis=1)
        return np.einsum("vb,vbij,vj->vi", self.array(attributes["WEIGHTS_0"], 4),
                         bones[self.array(attributes["JOINTS_0"], 4, "<u2")], points)[:, :3]

    def joint(self, name):
        return self.place([node.get("name") for node in self.json["nodes"]].index(name))[:3, 3]


def edit_glb(data, change):
    """The file again, after `change` has had its JSON."""
    (size,) = struct.unpack_from("<I", data, 12)
    document = json.loads(data[20:20 + size])
    change(document)
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    rest = struct.pack("<I4s", len(text), b"JSON") + text + data[20 + size:]
    return struct.pack("<4sII", b"glTF", 2, 12 + len(rest)) + rest


def assert_valid(path):
    done = subprocess.run(["node", "-e", VALIDATE, PROGRAM.parent / "gltf-validator", path],
                          capture_output=True, timeout=120, check=True)
    report = json.loads(done.stdout)
    assert [issue for issue in report["issues"]["messages"] if issue["severity"] == 0] == []
    assert report["info"]["animationCount"] == 1
    return report["info"]
