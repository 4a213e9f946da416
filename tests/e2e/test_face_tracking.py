"""Face tracking through the whole program. The tables in tests/face/tables say how VRCFaceTracking
encodes each parameter; the built-in tables must undo that."""

import csv
import json
import re

import pytest

import greta
import osc
from harness import ROOT, configuration, run, wait_until

PREFIX = "/avatar/parameters/"
SIDES = ("Left", "Right")
RATE = 50
TICK_US = 1_000_000 // RATE


def table(name):
    with (ROOT / f"tests/face/tables/face-{name}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


V2 = table("v2-parameters")
FORMULAS = {row["parameter"][3:]: row["value"] for row in V2 if row["kind"] == "derived"}
UNIFIED = [row["value"] for row in V2 if row["kind"] == "base"] + [
    f"Eye{kind}{side}" for side in SIDES
    for kind in ("Closed", "LookIn", "LookOut", "LookUp", "LookDown", "Dilation", "Constrict")]
SRANIPAL = {row["parameter"]: row["mesh_blendshape"] for row in table("v1-shapes")}
ARKIT = [row["arkit"] for row in table("arkit52")]


class Encoder(dict):
    """Evaluates the tables' formulas on an avatar's Unified Expressions shapes."""

    def __init__(self, shapes):
        super().__init__(shapes, avg=lambda *v: sum(v) / len(v), max=max, min=min, pow=pow,
                         clamp01=lambda v: min(max(v, 0), 1), PupilMin=2, PupilMax=8)
        for side, sign in zip(SIDES, (1, -1)):
            eye = {name[3:-len(side)]: v for name, v in shapes.items() if name.endswith(side)}
            self[f"Open{side}"] = 1 - eye["Closed"]
            self[f"Gaze{side}X"] = sign * (eye["LookIn"] - eye["LookOut"])
            self[f"Gaze{side}Y"] = eye["LookUp"] - eye["LookDown"]
            self[f"Pupil{side}"] = 4 + 4 * eye["Dilation"] - 2 * eye["Constrict"]

    def __missing__(self, name):
        return self.evaluate(FORMULAS[name])

    def evaluate(self, formula):
        return eval(formula, {}, self)


def write_avatar(folder, shapes):
    """A glTF file of one point, with a morph target for each name."""
    primitive = {"attributes": {"POSITION": 0}, "mode": 0,
                 "targets": [{"POSITION": 0}] * len(shapes)}
    (folder / "face.gltf").write_text(json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [primitive], "extras": {"targetNames": list(shapes)}}],
        "accessors": [{"componentType": 5126, "count": 1, "type": "VEC3"}]}))
    return folder / "face.gltf"


def bake(folder, shapes, face, records, seconds):
    """Gives each frame's shapes by name, and the events."""
    avatar = f'avatar="{write_avatar(folder, shapes)}"' if shapes else ""
    (folder / "scene.xml").write_text(
        configuration(f'<character name="a" {avatar}>{face}</character>', f'rate="{RATE}"'))
    result = run("bake", "--config", folder / "scene.xml", "--seconds", seconds,
                 greta.write_recording(folder / "in.abrec", records), "-o", folder / "out.jsonl")
    assert result.returncode == 0, result.stderr
    lines = [json.loads(line) for line in (folder / "out.jsonl").read_text().splitlines()]
    return ([dict(zip(lines[0]["shapes"], line["shapes"])) for line in lines
             if line["type"] == "frame"], [line for line in lines if line["type"] == "event"])


def tracked(tick, values):
    messages = [osc.message(PREFIX + name, value) for name, value in values.items()]
    return (tick * TICK_US, greta.FACE, 0, osc.bundle(*messages))


def decode_each(folder, shapes, trials, declarations=""):
    """The shapes that each trial's parameters give, on a fresh character."""
    records = []
    for tick, values in enumerate(trials, 1):
        records += [(tick * TICK_US, greta.OSC, 0, osc.message("/character/a/reset", 0.0)),
                    tracked(tick, values)]
    face = f'<face smoothing="0">{declarations}</face>'
    frames = bake(folder, shapes, face, records, (len(trials) + 2) / RATE)[0][1:len(trials) + 1]
    assert len(frames) == len(trials)
    return frames


def moved(shapes):
    return {name: weight for name, weight in shapes.items() if weight > 1e-6}


def test_binary_vectors(tmp_path):
    rows = table("binary-vectors")
    declarations = "".join(
        f'<parameter name="B{n}_" bits="{n}" positive="up" negative="down"/>' for n in range(1, 8))
    trials = [{f"B{row['bits']}_Negative": row["negative"] == "1",
               **{f"B{row['bits']}_{2**i}": str(2**i) in row["true_suffixes"].split(",")
                  for i in range(int(row["bits"]))}} for row in rows]
    frames = decode_each(tmp_path, ["up", "down"], trials, declarations)
    assert [frame["up"] - frame["down"] for frame in frames] == pytest.approx(
        [float(row["decoded"]) for row in rows], abs=1e-6)


def test_raw_averaged_and_combined_parameters(tmp_path):
    cases = [(name, 0.7, [name]) for name in SRANIPAL]
    cases += [(name, 0.7, [name + side for side in SIDES])
              for name in ("CheekPuff", "MouthSmile", "MouthSad", "MouthUpperUp", "MouthLowerDown")]
    cases += [(f"Mouth{end}", 0.7, [f"MouthUpper{end}", f"MouthLower{end}"])
              for end in (*SIDES, "Inside")]
    for row in table("v1-combined"):
        if row["rule"] != "steps":
            cases += [(row["parameter"], 0.6, row["positive_shapes"].split(",")),
                      (row["parameter"], -0.3, row["negative_shapes"].split(","))]
    frames = decode_each(tmp_path, SRANIPAL.values(), [{name: value} for name, value, _ in cases])
    for (name, value, shapes), frame in zip(cases, frames):
        assert moved(frame) == pytest.approx({SRANIPAL[s]: abs(value) for s in shapes}), name


def test_tongue_steps(tmp_path):
    frames = decode_each(tmp_path, ["Tongue_LongStep1", "Tongue_LongStep2"],
                         [{}] + [{"TongueSteps": value} for value in (-1.0, -0.5, 0.0, 0.5)])
    assert [tuple(f.values()) for f in frames] == [(0, 0), (0, 0), (0.5, 0), (1, 0), (1, 0.5)]


def test_v2_parameters_decode_to_shapes_that_encode_to_them(tmp_path):
    rows = [row for row in V2 if row["kind"] != "head" and row["parameter"] != "v2/PupilDilation"]
    cases = [(row, value) for row in rows
             for value in ((0.6, -0.3) if row["range"] == "-1..1" else (0.3, 0.8))]
    frames = decode_each(tmp_path, UNIFIED, [{row["parameter"]: value} for row, value in cases])
    for (row, value), frame in zip(cases, frames):
        assert Encoder(frame).evaluate(row["value"]) == pytest.approx(value, abs=1e-6), row
        for name in moved(frame):
            rest = Encoder({**dict.fromkeys(frame, 0), name: 1}).evaluate(row["value"])
            assert rest != Encoder(dict.fromkeys(frame, 0)).evaluate(row["value"]), (row, name)


def test_pupil_dilation_rests_half_way(tmp_path):
    frames = decode_each(tmp_path, ["EyeDilation", "EyeConstrict"],
                         [{"v2/PupilDilation": 0.75}, {"EyesDilation": 0.0}])
    assert [tuple(frame.values()) for frame in frames] == [(0.5, 0), (0, 1)]


def test_v1_eye_parameters_decode_to_shapes_that_encode_to_them(tmp_path):
    rows = {row["parameter"]: row["value"] for row in table("v1-eyes")
            if "float" in row["forms"] and not re.search("Pupil|Dilation", row["parameter"])}
    cases = [(name, value) for name in rows
             for value in (0.3, 0.9, *[-0.4] * bool(re.search("[XY]$|ExpandedSqueeze", name)))]
    frames = decode_each(tmp_path, UNIFIED, [{name: value} for name, value in cases])
    for (name, value), frame in zip(cases, frames):
        encoder = Encoder(frame)
        encoder.update({key: encoder.evaluate(rows[key]) for key in rows
                        if re.match("(Left|Right)EyeLidExp", key)})
        assert encoder.evaluate(rows[name]) == pytest.approx(value, abs=1e-6), name


@pytest.mark.parametrize("name, shape", [("v1-shapes", "mesh_blendshape"), ("arkit52", "arkit")])
def test_base_shapes_convert_as_the_app_converts_them(tmp_path, name, shape):
    rows = table(name)
    faces = [{s: (i * step % 17) / 16 for i, s in enumerate(UNIFIED)} for step in (3, 7, 11)]
    trials = [{f"v2/{key}": float(Encoder(face)[key]) for key in
               [*UNIFIED[:88], "EyeClosedLeft", "EyeClosedRight", "EyeLeftX", "EyeLeftY",
                "EyeRightX", "EyeRightY"]} for face in faces]
    for face, frame in zip(faces, decode_each(tmp_path, [row[shape] for row in rows], trials)):
        expected = {row[shape]: min(Encoder(face).evaluate(row["value_from_v2_names"]), 1)
                    for row in rows}
        assert frame == pytest.approx(expected, abs=1e-6)


def test_arkit_names_drive_their_own_shapes(tmp_path):
    frames = decode_each(tmp_path, ARKIT, [{name: 0.5} for name in ARKIT])
    assert [moved(frame) for frame in frames] == [pytest.approx({name: 0.5}) for name in ARKIT]


def test_half_arrived_bits_never_show(tmp_path):
    bits = [tracked(1, {"JawX1": True, "JawX2": True})]
    bits += [(TICK_US + 10 * i, *tracked(0, {name: value})[1:]) for i, (name, value) in
             enumerate([("JawX1", False), ("JawX2", False), ("JawX4", True)], 1)]
    face = '<face smoothing="0"><parameter name="JawX" bits="3"/></face>'
    frames, _ = bake(tmp_path, ["jawRight"], face, bits, 0.1)
    assert [7 * frame["jawRight"] for frame in frames[:4]] == pytest.approx([0, 3, 4, 4])


def test_smoothing_and_the_switch_over_a_lower_layer(tmp_path):
    face = ('<face smoothing="0.7"/><direct name="pose"><child shape="jawOpen" parameter="p"/>'
            '</direct><layer name="base" motion="pose"/><layer name="top" source="face"/>')
    records = [(0, greta.OSC, 0, osc.message("/character/a/param/p", 0.2, 0.0)),
               tracked(10, {"v2/JawOpen": 1.0}), tracked(60, {"FaceTracking": False})]
    jaw = [frame["jawOpen"] for frame in bake(tmp_path, ["jawOpen"], face, records, 2)[0]]
    assert jaw[9:14] == pytest.approx([1 - 0.8 * 0.7 ** (n * 60 / RATE) for n in range(5)])
    assert jaw[60] == pytest.approx(1)
    assert all(0 <= before - after < 0.15 for before, after in zip(jaw[60:75], jaw[61:]))
    assert jaw[76] == pytest.approx(0.2)


@pytest.mark.parametrize("timeout, states, silent", [
    ("", [("connected", 0.02)], 1),
    ('timeout="0.5"', [("connected", 0.02), ("lost", 0.52), ("connected", 1.2)], 0)])
def test_silence_is_loss_only_with_a_timeout(tmp_path, timeout, states, silent):
    records = [tracked(1, {"v2/JawOpen": 1.0}), tracked(60, {"v2/TongueOut": 1.0})]
    frames, events = bake(tmp_path, ["jawOpen"], f'<face smoothing="0" {timeout}/>', records, 1.3)
    assert [(event["state"], round(event["time"], 3)) for event in events] == states
    assert (frames[50]["jawOpen"], frames[60]["jawOpen"]) == (silent, 1)


def test_the_apps_stream_over_udp(daemon):
    """Every name as a float and as a boolean, with the app's strays, in bundles of its size."""
    face = dict.fromkeys(UNIFIED, 0) | {"JawOpen": 0.5, "EyeClosedLeft": 1, "CheekPuffLeft": 1}
    values = {row["parameter"]: Encoder(face).evaluate(row["value"])
              for row in V2 if row["kind"] != "head"}
    values |= {row["parameter"]: Encoder(face).evaluate(row["value_from_v2_names"])
               for row in table("v1-shapes")}
    messages = [osc.message(PREFIX + name, sent) for name, value in values.items()
                for sent in (float(value), value < 0.5)] + [osc.message(PREFIX + "v2/Max", 1.0)]
    client = daemon.osc(port="agent.face")

    def face_shown():
        for start in range(0, len(messages), 60):
            client.send_packet(osc.bundle(*messages[start:start + 60]))
        lines = daemon.watch(0.1)
        shapes = moved(dict(zip(lines[0]["shapes"], lines[-1].get("shapes", []))))
        return shapes == pytest.approx({"jawOpen": 0.5, "eyeBlinkLeft": 1, "cheekPuff": 0.5}, 1e-3)

    wait_until(face_shown)
    counts = daemon.status()["characters"][0]["face"]
    assert counts["parameters"] == len(values)
    assert counts["duplicate"] >= len(values) and counts["unknown"] >= 1


def test_the_sign_that_comes_beside_a_float_is_known(daemon):
    daemon.osc(port="agent.face").send_packet(osc.bundle(
        osc.message(PREFIX + "v2/JawX", -0.5), osc.message(PREFIX + "v2/JawXNegative", True),
        osc.message(PREFIX + "v2/NoSuchNegative", True)))
    counts = wait_until(lambda: (face := daemon.status()["characters"][0].get("face", {}))
                        .get("unknown") and face)
    assert (counts["duplicate"], counts["unknown"]) == (1, 1)


def check(folder, declarations, *arguments):
    (folder / "scene.xml").write_text('<animblend version="1"><character name="a">\n'
                                      f'<face>{declarations}</face></character></animblend>')
    result = run("check", folder / "scene.xml", "--json", *arguments)
    return result.returncode, json.loads(result.stdout)["files"][0]


def test_check_writes_the_apps_avatar_file(tmp_path):
    status, report = check(tmp_path, '<parameter name="FT/v2/JawOpen"/><parameter name="JawX" '
                           'bits="3"/><parameter name="CheekPuff" bits="2"/>',
                           "--vrcft-avatar", tmp_path / "avatar.json")
    assert (status, report["characters"][0]["face_parameter_bits"]) == (0, 15)
    avatar = json.loads((tmp_path / "avatar.json").read_text())
    bits = ["JawX1", "JawX2", "JawX4", "JawXNegative", "CheekPuff1", "CheekPuff2"]
    assert avatar["id"] == report["vrcft_avatar"]["id"]
    assert avatar["parameters"] == [
        {"name": name, "input": {"address": PREFIX + name, "type": kind}}
        for name, kind in [("FT/v2/JawOpen", "Float")] + [(bit, "Bool") for bit in bits]]


@pytest.mark.parametrize("declarations, status, says", [
    ('<parameter name="JawX"/><parameter name="JawLeft"/>', 1, "both drive Jaw_Left"),
    ('<parameter name="JawX1"/><parameter name="JawX4"/>', 1, "scene.xml:2: there is a gap"),
    ('<parameter name="JawX" bits="8"/>', 1, "scene.xml:2"),
    ('<parameter name="PuffSuck"/><parameter name="X" positive="horns"/>', 0, "horns, Cheek_Suck"),
    ("", 1, "declares a <parameter>")])
def test_check_finds_faults_in_the_set_up(tmp_path, declarations, status, says):
    result = check(tmp_path, declarations, "--vrcft-avatar", tmp_path / "avatar.json")
    assert result[0] == status
    assert json.dumps(result[1]).count(says) == 1
    assert (tmp_path / "avatar.json").exists() == (status == 0)
