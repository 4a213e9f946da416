"""Bakes the small model files of cases/, and variations on them."""

import json

import numpy as np
from pytest import approx

from baking import make, write
from harness import ROOT, configuration, run
from poses import Take

CASES = ROOT / "tests" / "e2e" / "cases"
X, Y, Z = range(3)


def bake(folder, inside="", *inputs, avatar=None, seconds=None, says=""):
    """`inside` is what the character holds. An input that is a string is a script."""
    avatar = f'avatar="{CASES / avatar}"' if avatar else ""
    config = write(folder / "scene.xml",
                   configuration(f'<character name="agent" {avatar}>{inside}</character>'))
    inputs = [write(folder / "script.txt", each) if isinstance(each, str) else each
              for each in inputs]
    length = ["--seconds", seconds] if seconds else ["--rate", 25]
    return Take(make("bake", folder / "out.jsonl", "--config", config, *inputs, *length, says=says))


def loop(folder, clip, seconds, clips="", layer="", **options):
    """`clips` and `layer` are attributes of those elements."""
    inside = f'<clips file="{CASES / clip}" name="x" {clips}/><layer name="l" motion="x" {layer}/>'
    return bake(folder, inside, seconds=seconds, **options)


def check(name):
    return json.loads(run("check", "--json", CASES / name).stdout)["files"][0]


def findings(name, severity):
    return " ".join(each["message"] + each.get("advice", "") for each in check(name)["findings"]
                    if each["severity"] == severity)


def changed_gltf(folder, name, change):
    """A copy of a case, after `change` has had its document."""
    document = json.loads((CASES / name).read_text(encoding="utf-8"))
    change(document)
    return write(folder / name, json.dumps(document))


def changed_bvh(folder, name, change, *replacements):
    """Likewise: `change` takes an array with a row for each frame, and gives another."""
    skeleton, motion = (CASES / name).read_text().split("MOTION")
    for old, new in replacements:
        assert old in skeleton
        skeleton = skeleton.replace(old, new)
    _, frame_time, *lines = motion.strip().splitlines()
    rows = change(np.loadtxt(lines))
    lines = [" ".join(f"{value:.4f}" for value in row) for row in rows]
    return write(folder / "changed.bvh",
                 "\n".join([skeleton + "MOTION", f"Frames: {len(rows)}", frame_time, *lines]))


def assert_stands(take, row=slice(None)):
    assert take.place("head")[row, Y] == approx(1.5, abs=0.08)
    assert take.place("hips")[row, Y] == approx(0.95, abs=0.08)
    assert take.place("leftFoot")[row, Y].min() == approx(0.08, abs=0.04)
