"""Draws docs/images/hand-over.svg from two bakes of the demo. Name the program in $ANIMBLEND."""

import json
import math
import pathlib
import subprocess
import sys
import tempfile

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "e2e"))

import greta  # noqa: E402
import osc  # noqa: E402
from harness import PROGRAM, ROOT  # noqa: E402

OSC_CHANNEL = 5
HAND_OVERS = {4.2: 0.0, 5.2: 1.0}
START, END = 3.6, 6.0
PANELS = [("A hard switch (fade 0)", 0.0, "#d55e00"), ("The default fade (0.3 s)", 0.3, "#0072b2")]


def elbow_angles(fade):
    commands = [(0, osc.message("/character/agent/param/speed", 1.3))] + [
        (time, osc.message("/character/agent/layer/greta/part/RightArm", weight, fade))
        for time, weight in HAND_OVERS.items()
    ]
    with tempfile.TemporaryDirectory() as folder:
        recording, out = pathlib.Path(folder, "in.abrec"), pathlib.Path(folder, "out.jsonl")
        records = [greta.Record(round(t * 1e6), OSC_CHANNEL, 0, data) for t, data in commands]
        greta.write_recording(recording, records)
        demo = ROOT / "config/demo/push-demo.abrec"
        subprocess.run([PROGRAM, "bake", demo, recording, "-o", out], check=True)
        rig, *lines = map(json.loads, out.read_text().splitlines())
    joint = [each["role"] for each in rig["joints"]].index("rightLowerArm")
    return [
        (line["time"], math.degrees(2 * math.acos(min(abs(line["r"][joint][3]), 1))))
        for line in lines
        if line["type"] == "frame" and START <= line["time"] <= END
    ]


def panel(left, title, fade, colour):
    def x(time):
        return round(left + (time - START) / (END - START) * 320, 1)

    def y(degrees):
        return round(210 - degrees * 1.4, 1)

    yield f'<rect x="{x(4.2)}" y="42" width="{x(5.2) - x(4.2):.1f}" height="168" fill="#eee"/>'
    yield f'<text x="{x(4.8)}" y="20" font-weight="bold">{title}</text>'
    for time, owner in ((3.9, "GRETA"), (4.7, "the walk"), (5.6, "GRETA")):
        yield f'<text x="{x(time)}" y="37">{owner}</text>'
    for degrees in (0, 40, 80, 120):
        yield f'<path d="M{left} {y(degrees)}h320" stroke="#ccc"/>'
        yield f'<text x="{left - 18}" y="{y(degrees) + 4}">{degrees}°</text>'
    for time in (4, 5, 6):
        yield f'<text x="{x(time)}" y="228">{time} s</text>'
    points = " ".join(f"{x(time)},{y(degrees)}" for time, degrees in elbow_angles(fade))
    yield f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'


def main():
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" width="770" height="240" font-size="12"'
        ' font-family="sans-serif" text-anchor="middle">',
        '<rect width="770" height="240" fill="white"/>',
        *(line for i, each in enumerate(PANELS) for line in panel(45 + 380 * i, *each)),
        "</svg>\n",
    ]
    (ROOT / "docs/images/hand-over.svg").write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main()
