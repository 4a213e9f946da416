"""GRETA's real faces on blendshapes, as `bake` plays them."""

import json
import lzma

import pytest

from harness import run

AVATARS = [None, "assets/rigs/rpm-brunette-t.glb"]
OPENERS = ("jawOpen", "mouthLowerDownLeft", "mouthUpperUpLeft", "mouthFunnel", "viseme_aa",
           "viseme_E", "viseme_I", "viseme_O", "viseme_U")


def bake(folder, data, avatar, *arguments):
    scene = ["--avatar", data / avatar] if avatar else []
    result = run("bake", *scene, "--rate", 25, *arguments, "-o", folder / "out.jsonl")
    assert result.returncode == 0, result.stderr
    lines = [json.loads(line) for line in (folder / "out.jsonl").read_text().splitlines()]
    return [dict(zip(lines[0]["shapes"], line["shapes"])) for line in lines
            if line["type"] == "frame"]


@pytest.mark.parametrize("avatar", AVATARS)
def test_emotions_are_distinct_and_leave_nothing_behind(data, tmp_path, avatar):
    frames = bake(tmp_path, data, avatar, data / "recordings/push-emotions.abrec")
    signs = ["mouthSmileLeft", "mouthFrownLeft", "browInnerUp", "browDownLeft", "eyeWideLeft"]
    joy, sadness, anger, surprise = ({signs[0]}, set(signs[1:3]), {signs[3]}, {signs[2], signs[4]})
    shown = [{sign for sign in signs if frame[sign] > 0.7} for frame in frames]
    onsets = [shown.index(emotion) for emotion in (joy, sadness, anger, surprise)]
    assert onsets == sorted(onsets)
    assert all(shown.count(emotion) > 25 / 2 for emotion in (joy, sadness, anger, surprise))
    assert max(frame["eyeBlinkLeft"] for frame in frames) > 0.9
    assert sum(frame["eyeBlinkLeft"] > 0.6 for frame in frames) < 20
    assert max(frames[-1].values()) < 0.01


@pytest.mark.parametrize("avatar", AVATARS)
def test_lips_meet_on_p_b_and_m_and_part_on_vowels(data, tmp_path, avatar):
    with lzma.open(data / "golden/speech.json.xz") as file:
        speech = [frame for phrase in json.load(file).values() for frame in phrase]
    lines = ["2.1 speech 25 1"]
    for number, faps in enumerate(frame["fap"] for frame in speech):
        keys = [str(i) for i in range(1, 69)]
        lines += [" ".join(str(int(key in faps)) for key in keys),
                  " ".join(map(str, [number, *(faps[key] for key in keys if key in faps)]))]
    (tmp_path / "speech.fap").write_text("\n".join(lines))
    frames = bake(tmp_path, data, avatar, "--greta-only", tmp_path / "speech.fap")
    openings = [sum(frame.get(name, 0) for name in OPENERS) for frame in frames]
    phonemes = [frame["phoneme"] for frame in speech]
    ends = [i for i in range(2, len(speech) - 1) if phonemes[i] != phonemes[i + 1]]
    closed = [min(openings[i - 1:i + 2]) for i in ends if phonemes[i] in ("p", "b", "m")]
    opened = [max(openings[i - 2:i + 1]) for i in ends if phonemes[i][0] in "aeo"]
    assert len(closed) == 8 and max(closed) < 0.05
    assert len(opened) == 19 and min(opened) > 0.3
