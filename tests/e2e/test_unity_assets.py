"""Unity projects as they are: real ones against their expected.tsv, and the example.

The table's timings are in tests/unity/test_timing.c.
"""
import csv
import json
import math
import re
import shutil

import pytest

from harness import GRETA, ROOT

EXAMPLE = ROOT / "config" / "examples"
AGENT = "virtual-agents/Assets/3D Models/AgentStandard.fbx"
CONTROLLER = "virtual-agents/Assets/Animations/AgentStandardController.controller"
NEXT_BONE = {"UpperArm": "LowerArm", "LowerArm": "Hand", "UpperLeg": "LowerLeg", "LowerLeg": "Foot"}
LIMBS = [side + bone for side in ("left", "right") for bone in NEXT_BONE]


@pytest.fixture
def projects(data):
    return data / "unity-projects"


@pytest.fixture
def expected(projects):
    """The rows whose `what` matches, as (path, what, expected)."""
    def rows(pattern):
        with open(projects / "expected.tsv", encoding="utf-8") as table:
            found = [(projects / row["path"], row["what"], row["expected"])
                     for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
                     if re.search(pattern, row["what"])]
        assert found
        return found

    return rows


@pytest.fixture
def check(animblend):
    return lambda path: json.loads(animblend("check", "--json", path).stdout)["files"][0]


@pytest.fixture
def bake(animblend, tmp_path):
    """Bakes the inside of a <character>, with a script; gives the rig, frames and events."""
    def run(body, seconds, script="", avatar=None, inputs=(), rate=60):
        attribute = f'avatar="{avatar}"' if avatar else ""
        (tmp_path / "scene.xml").write_text(
            f'<animblend><character name="agent" {attribute}>{body}</character></animblend>')
        (tmp_path / "script.txt").write_text(script)
        inputs = [*inputs, tmp_path / "script.txt"] if script else inputs
        done = animblend("bake", "--config", tmp_path / "scene.xml",
                         *inputs, "--seconds", seconds, "--rate", rate, "-o", tmp_path / "o.jsonl")
        assert done.returncode == 0, done.stderr
        lines = [json.loads(line) for line in (tmp_path / "o.jsonl").read_text().splitlines()]
        return [[line for line in lines if line["type"] == kind]
                for kind in ("rig", "frame", "event")]

    return run


def multiply(a, b):
    (x, y, z, w), (i, j, k, u) = a, b
    return (w * i + x * u + y * k - z * j, w * j - x * k + y * u + z * i,
            w * k + x * j - y * i + z * u, w * u - x * i - y * j - z * k)


def places(rig, frame):
    """Each role's position in model space."""
    chain = []
    for joint, t, r, s in zip(rig["joints"], frame["t"], frame["r"], frame["s"]):
        at, turn, size = chain[joint["parent"]] if joint["parent"] >= 0 else (
            (0, 0, 0), (0, 0, 0, 1), 1)
        way = multiply(multiply(turn, [size * v for v in t] + [0]),
                       [-v for v in turn[:3]] + [turn[3]])
        chain.append(([a + b for a, b in zip(at, way)], multiply(turn, r), size * s[0]))
    return {joint["role"]: link[0] for joint, link in zip(rig["joints"], chain)}


def direction(rig, frame, role):
    at = places(rig, frame)
    side, bone = re.match("(left|right)(.*)", role).groups()
    return [b - a for a, b in zip(at[role], at[side + NEXT_BONE[bone]])]


def degrees(a, b):
    cosine = sum(x * y for x, y in zip(a, b)) / math.hypot(*a) / math.hypot(*b)
    return math.degrees(math.acos(min(cosine, 1)))


def test_a_controller_starts_as_in_unity(projects, serve):
    daemon = serve(f'<character name="agent" avatar="{projects / AGENT}">'
                   f'<controller file="{projects / CONTROLLER}"/></character>')
    layers = daemon.status()["characters"][0]["layers"]
    assert [(layer["name"], layer.get("state"), layer["motion"]) for layer in layers] == [
        ("Base Layer", "Idle | Walk", "Idle | Walk"), ("greta", None, None),
        ("Left Arm", "Idle", None), ("Right Arm", "Idle", None), ("Head", "Idle", None),
        ("Right Leg", None, None), ("Left Leg", None, None), ("action", None, None),
        ("tracking", None, None)]
    assert layers[0]["weight"] == 1


def test_a_tree_weighs_its_clips(projects, bake):
    """Halfway between its thresholds, the controller's tree is an even mix made by hand."""
    folder = (projects / CONTROLLER).parent
    by_hand = (f'<clips file="{folder}/AgentStandard@Idle.fbx" name="i"/>'
               f'<clips file="{folder}/AgentStandard@walk.fbx" name="w"/>'
               '<blend1d name="mix" parameter="Speed"><child motion="i" at="0"/>'
               '<child motion="w" at="1.4"/></blend1d><layer name="base" motion="mix"/>')
    (rig,), theirs, _ = bake(by_hand, 1, "0 /character/agent/param/Speed 0.7 0", projects / AGENT)
    _, ours, _ = bake(f'<controller file="{projects / CONTROLLER}"/>', 1,
                      "0 /character/agent/param/Speed 0.7 0", projects / AGENT)
    for role in LIMBS:
        assert degrees(direction(rig, ours[-1], role), direction(rig, theirs[-1], role)) < 0.2


def test_clips_and_masks_are_as_their_files_say(expected, check):
    for path, _, outcome in expected("sub-clip"):
        name, seconds, loops = re.match(r'clip "(.*?)".* = (.*) s, loop (\d)', outcome).groups()
        clip, = check(path)["meta_clips"]
        assert (clip["name"], clip["loops"], clip["mirrored"], clip["cycle_offset"]) == (
            name, loops == "1", False, 0)
        assert clip["seconds"] == pytest.approx(float(seconds), abs=1e-3)
    for path, _, outcome in expected("^mask"):
        assert check(path)["on"] == outcome.split()[1:]
    for path, _, outcome in expected("^pair"):
        assert check(path)["seconds"] == pytest.approx(float(outcome.split()[0]), abs=1e-3)
    for path, _, outcome in expected("partial"):
        seconds, loops, curves = map(float, re.findall(r"[\d.]+", outcome))
        report = check(path)
        assert (report["seconds"], report["loops"], report["muscle_curves"]) == (
            pytest.approx(seconds, abs=1e-3), bool(loops), curves)


@pytest.mark.parametrize("anim, model", [("Root_Idle", "idle"), ("Root_Run", "run")])
def test_muscles_give_the_limbs_of_their_fbx(projects, expected, bake, anim, model):
    folder = projects / "kenney-pairs" / "Assets"
    (rig,), frames, _ = bake(f'<clips file="{folder / anim}.anim"/><layer name="l" '
                             f'motion="{anim}"/>', 1, avatar=folder / f"{model}.fbx")
    errors = []
    for path, what, outcome in expected("limb directions"):
        frame = frames[round(float(what.split()[-2]) * 60)]
        errors += [degrees(direction(rig, frame, role), [float(v) for v in vector])
                   for role, *vector in map(str.split, outcome.split(";")) if path.stem == anim]
    assert sum(errors) / len(errors) < 1.5


def test_gretas_own_binary_assets_are_refused_with_the_cure(data, animblend):
    for name in ("greta-Idle.anim", "greta-IdleAnimator.controller"):
        done = animblend("check", data / "assets" / "unity" / name)
        assert done.returncode == 1 and name in done.stderr and "Force Text" in done.stderr


def test_the_example_takes_an_arm_from_greta(bake, check):
    """Mid-sentence, the offer has the right arm, and GRETA keeps the left."""
    controller = EXAMPLE / "unity" / "Assets" / "Host.controller"
    assert check(controller)["findings"] == []
    body = f'<controller file="{controller}"/>'
    speech = [ROOT / "config" / "demo" / "push-demo.abrec"]
    offer = "4 /character/agent/trigger/Offer"
    (rig,), both, events = bake(GRETA + body, 7, offer, inputs=speech)
    _, speaking, _ = bake(GRETA + body, 7, inputs=speech)
    _, offering, _ = bake(body, 7, offer)
    assert [(event["name"], event["detail"]) for event in events
            if event["name"] in ("state", "marker")] == [
        ("state", "Offer right"), ("marker", "Offered"), ("state", "Free")]

    def turn(frames, role):
        return frames[5 * 60]["r"][[joint["role"] for joint in rig["joints"]].index(role)]

    assert degrees(turn(both, "rightLowerArm"), turn(offering, "rightLowerArm")) < 1
    assert degrees(turn(both, "rightUpperArm"), turn(speaking, "rightUpperArm")) > 3
    assert degrees(turn(both, "leftUpperArm"), turn(speaking, "leftUpperArm")) < 1
    assert degrees(turn(both, "leftUpperArm"), turn(offering, "leftUpperArm")) > 3


def test_reload_picks_up_a_controller_that_was_saved_again(tmp_path, serve):
    shutil.copytree(EXAMPLE / "unity", tmp_path / "project")
    path = tmp_path / "project" / "Assets" / "Host.controller"
    daemon = serve('<character name="agent"/>', "--controller", path)
    path.write_text(path.read_text().replace("m_Name: Free", "m_Name: Loose"))
    clip = path.with_name("Offer.anim")
    clip.write_text(clip.read_text().replace("functionName: Offered", "functionName: Given"))
    daemon.ok("/reload")
    layers = daemon.status()["characters"][0]["layers"]
    assert [layer["state"] for layer in layers if "state" in layer] == ["Stand", "Loose"]

    path.write_text(path.read_text()[:900] + "{")  # caught in the middle of saving
    client = daemon.subscribe()
    assert "Host.controller" in client.error("/reload")
    client.ok("/character/agent/trigger/Offer")
    assert client.wait_for_event(name="marker").detail == "Given"
