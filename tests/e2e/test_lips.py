"""Lips from sound and from timings, as `bake` shows them."""

import json

import pytest

from harness import ROOT, run
from lip_measures import BILABIALS, OPEN_VOWELS, Curves, read_phones, score

BOB = ROOT / "tests/speech/bob.flac"

# The least and the most, by sound alone and then with timings.
TARGETS = {
    "close": [(.93, 1), (.97, 1)], "lips": [(.78, 1), (.97, 1)], "round": [(.76, 1), (.97, 1)],
    "teeth": [(.74, 1), (.97, 1)], "seal": [(.62, 1), (.95, 1)], "stray": [(0, .17), (0, .03)],
    "wide": [(.62, 1.3), (.8, 1.3)], "rest": [(0, .07), (0, .02)], "match": [(.7, 1), (.85, 1)],
    "offset": [(-20, 20), (-20, 20)], "jitter": [(0, .33), (0, .33)],
}


def bake(folder, sound, timed, *scene):
    timings = ["--timings", sound.with_suffix(".tsv")] if timed else []
    result = run("bake", *scene, "--rate", 60, sound, *timings, "-o", folder / "out.jsonl")
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in (folder / "out.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("timed", [False, True])
def test_real_speech_meets_the_targets(data, tmp_path, timed):
    config = tmp_path / "still.xml"
    avatar = data / "assets/rigs/rpm-brunette-t.glb"
    config.write_text(f'<animblend version="1"><character name="a" avatar="{avatar}"/></animblend>')
    clips = [(read_phones(sound.with_suffix(".tsv")),
              Curves(bake(tmp_path, sound, timed, "--config", config)))
             for sound in sorted((data / "speech").glob("*.flac"))]
    assert len(clips) >= 20
    found = score(clips)
    print({name: round(value, 3) for name, value in found.items()})
    assert not {name: value for name, value in found.items()
                if not TARGETS[name][timed][0] <= value <= TARGETS[name][timed][1]}


@pytest.mark.parametrize("timed", [False, True])
def test_the_mannequin_says_bob_may_move_the_map(tmp_path, timed):
    lines = bake(tmp_path, BOB, timed)
    start = next(line["time"] for line in lines if line["type"] == "audio")
    jaw = lines[0]["shapes"].index("jawOpen")
    frames = [(line["time"] - start, line["shapes"][jaw]) for line in lines
              if line["type"] == "frame"]
    for phone in read_phones(BOB.with_suffix(".tsv")):
        openings = [opening for time, opening in frames if phone.start <= time <= phone.end]
        assert phone.name not in BILABIALS or min(openings) < 0.05, phone
        assert phone.name not in OPEN_VOWELS or max(openings) > 0.2, phone
    assert frames[-1][1] == 0
