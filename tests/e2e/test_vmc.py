"""Rebuilds the pose from the daemon's VMC datagrams, with an OSC decoder that is not the daemon's,
and compares it with the stream's."""

import concurrent.futures
import socket
import struct

import numpy as np
import pytest

import harness
import osc
from glb_file import Glb, edit_glb

UNITY_NAMES = {"ThumbMetacarpal": "ThumbProximal", "ThumbProximal": "ThumbIntermediate"}
MIRROR = np.diag([-1, 1, 1, 1])


def messages(datagram):
    assert len(datagram) <= 1200
    assert datagram[:16] == b"#bundle\0" + struct.pack(">Q", 1)
    rest = datagram[16:]
    while rest:
        size = int.from_bytes(rest[:4], "big")
        yield osc.decode(rest[4:4 + size])
        rest = rest[4 + size:]


def receive_frames(receiver, is_done):
    """By tick, the messages from each root to the next time, but for any that lost a datagram."""
    frames, frame = {}, []
    while not is_done():
        for message in messages(receiver.recv(65536)):
            frame = [message] if message[0] == "/VMC/Ext/Root/Pos" else [*frame, message]
            if message[0] == "/VMC/Ext/T":
                frames[round(message[1] * 60)] = frame
    names = [[message[:2] for message in frame[:-1]] for frame in frames.values()]
    whole = max(names, key=names.count)
    return {tick: frame for (tick, frame), sent in zip(frames.items(), names) if sent == whole}


def first_frame(receiver):
    """The values of each bone and weight, by name."""
    sent = {}
    while True:
        for address, *values in messages(receiver.recv(65536)):
            if address == "/VMC/Ext/T":
                return sent
            if address.endswith(("/Pos", "/Val")):
                sent[values[0]] = values[1:]


def matrix(t, r, s=(1, 1, 1)):
    x, y, z, w = r
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    result = np.eye(4)
    result[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * s
    result[:3, 3] = t
    return result


def degrees_between(a, b):
    a, b = (each[:3, :3] / np.linalg.norm(each[:3, :3], axis=0) for each in (a, b))
    return np.degrees(2 * np.arcsin(np.linalg.norm(a - b) / np.sqrt(8)))


def unity_name(role):
    name = role[0].upper() + role[1:]
    return next((name.replace(a, b) for a, b in UNITY_NAMES.items() if a in name), name)


def compare(rig, frame, sent):
    """Gives the largest error of any bone in world space, in degrees and in metres."""
    local = {name: MIRROR @ matrix(values[:3], values[3:]) @ MIRROR
             for address, name, *values in (each for each in sent if each[0].endswith("/Pos"))}
    streamed, rebuilt = {-1: matrix(**frame["root"])}, {-1: local.pop("root")}
    errors = []
    for i, joint in enumerate(rig["joints"]):
        streamed[i] = streamed[joint["parent"]] @ matrix(*(frame[key][i] for key in "trs"))
        rebuilt[i] = rebuilt[joint["parent"]]
        if joint["role"]:
            rebuilt[i] = rebuilt[i] @ local.pop(unity_name(joint["role"]))
            errors.append([degrees_between(streamed[i], rebuilt[i]),
                           np.linalg.norm(streamed[i][:3, 3] - rebuilt[i][:3, 3])])
    assert len(errors) > 50 and not local
    return np.max(errors, axis=0)


def observe(serve, character_attributes, rest, walking=True):
    """The rig, and each tick's frame and VMC messages while the character walks and waves."""
    with socket.socket(type=socket.SOCK_DGRAM) as receiver:
        receiver.bind((harness.HOST, 0))
        receiver.settimeout(harness.TIMEOUT)
        daemon = serve(f'<character name="agent" {character_attributes}>'
                       f'<vmc port="{receiver.getsockname()[1]}" rest="{rest}"/></character>')
        if walking:
            daemon.ok("/character/agent/walk", 30, -20)
        daemon.ok("/character/agent/layer/action/loop", "wave")
        daemon.ok("/character/agent/shape/jawOpen", 0.5, 0)
        with concurrent.futures.ThreadPoolExecutor() as pool:
            watched = pool.submit(daemon.watch, 1)
            sent = receive_frames(receiver, watched.done)
    rig, *frames = watched.result()
    return rig, [(frame, sent[frame["tick"]]) for frame in frames if frame.get("tick") in sent]


def check(rig, pairs):
    assert pairs
    degrees, metres = np.max([compare(rig, frame, sent) for frame, sent in pairs], axis=0)
    print(f"{len(pairs)} frames, at most {degrees:.5f} degrees and {metres * 1000:.4f} mm off")
    assert degrees < 0.1 and metres < 0.001
    sent = pairs[-1][1]
    assert ["/VMC/Ext/Blend/Val", "JawOpen", pytest.approx(0.5)] in sent
    assert [each[0] for each in sent[-4:]] == [
        "/VMC/Ext/Blend/Val", "/VMC/Ext/Blend/Apply", "/VMC/Ext/OK", "/VMC/Ext/T"]


def test_mannequin_whose_rest_is_an_unrotated_t_pose(serve):
    check(*observe(serve, 'yaw="30"', "t-pose"))


def test_character_that_only_loops(serve):
    """The daemon keeps no pose of such a character between ticks."""
    check(*observe(serve, "", "t-pose", walking=False))


def test_avatar_with_bone_axes_of_its_own(serve, data):
    check(*observe(serve, f'avatar="{data}/assets/rigs/rpm-brunette-t.glb"', "avatar"))


@pytest.mark.parametrize("avatar, rest, mirror", [
    ("vrm/debug_robot-vrm1.vrm", "", [-1, 1, 1, 1]),
    ("vrm/isBinary_Overrides-vrm1.vrm", "", [-1, 1, 1, 1]),
    ("vrm/Godette-vrm0.vrm", "", [1, 1, -1, 1]),
    ("rigs/quaternius-male.glb", 'rest="avatar"', [-1, 1, 1, 1]),
    ("rigs/mannequiny.glb", 'rest="avatar"', [-1, 1, 1, 1]),
    ("rigs/kaykit-mage.glb", 'rest="avatar"', [-1, 1, 1, 1]),
])
def test_at_rest_each_bone_is_its_files_own_node(serve, data, avatar, rest, mirror):
    path = data / "assets" / avatar
    nodes = {node.get("name"): node for node in Glb(path.read_bytes()).json["nodes"]}
    with socket.socket(type=socket.SOCK_DGRAM) as receiver:
        receiver.bind((harness.HOST, 0))
        receiver.settimeout(harness.TIMEOUT)
        daemon = serve(f'<character name="a" avatar="{path}"><layer name="empty"/>'
                       f'<vmc port="{receiver.getsockname()[1]}" {rest}/></character>')
        sent = first_frame(receiver)
    for joint in (each for each in daemon.watch(0.05)[0]["joints"] if each["role"]):
        node, values = nodes[joint["name"]], sent[unity_name(joint["role"])]
        own = matrix(node.get("translation", [0, 0, 0]), node.get("rotation", [0, 0, 0, 1]))
        received = np.diag(mirror) @ matrix(values[:3], values[3:]) @ np.diag(mirror)
        assert np.allclose(received, own, atol=1e-3), joint["name"]


def test_surprised_keeps_its_capital(serve, data, tmp_path):
    """VRM 0.x has no such preset, so models bring it as an expression of their own."""
    def add_surprise(document):
        groups = document["extensions"]["VRM"]["blendShapeMaster"]["blendShapeGroups"]
        bound = next(group for group in groups if group["binds"])
        groups.append(bound | {"name": "Surprised", "presetName": "unknown"})

    path = tmp_path / "surprised.vrm"
    path.write_bytes(edit_glb((data / "assets/vrm/Godette-vrm0.vrm").read_bytes(), add_surprise))
    with socket.socket(type=socket.SOCK_DGRAM) as receiver:
        receiver.bind((harness.HOST, 0))
        receiver.settimeout(harness.TIMEOUT)
        serve(f'<character name="a" avatar="{path}">'
              f'<vmc port="{receiver.getsockname()[1]}"/></character>')
        assert [name for name in first_frame(receiver) if "urprised" in name] == ["Surprised"]
