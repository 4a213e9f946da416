"""Scripts and sounds as inputs of bake and replay, and its tables and sound as outputs."""

import math

import pytest

from baking import DEMO, events, frames, make, peak_mib, write, write_tone
from harness import configuration, run

PACING = """0 /character/agent/walk 0 1
after walk arrived /character/agent/layer/action/play wave
+0.31 /character/agent/place 5 0 5
+0.1 /cue/again
"""
AGAIN = """<cue name="again">0 /character/agent/place 7 0 7
after motion finished /mark done</cue><character name="agent"/>"""


@pytest.fixture
def pacing(tmp_path):
    return (write(tmp_path / "s.txt", PACING),
            "--config", write(tmp_path / "s.xml", configuration(AGAIN)))


@pytest.mark.parametrize("rate", [1, 25, 144])
def test_event_times_do_not_depend_on_the_rate(pacing, tmp_path, rate):
    names = "walk", "motion", "cue", "mark"
    expected = events(make("bake", tmp_path / "a.jsonl", *pacing, "--no-frames"), *names)
    lines = make("bake", tmp_path / "a.jsonl", *pacing, "--rate", rate)
    assert events(lines, *names) == expected and expected[-2]["detail"] == "done"
    assert [frame["time"] for frame in frames(lines)] == pytest.approx(
        [frame["tick"] / rate for frame in frames(lines)], abs=1e-6)
    cued = events(lines, "cue")[0]["time"]
    assert all((frame["root"]["t"][0] == 7) == (frame["time"] >= cued) for frame in frames(lines))


def test_from_and_no_frames_leave_out_only_that(pacing, tmp_path):
    whole = make("bake", tmp_path / "a.jsonl", *pacing)
    assert make("bake", tmp_path / "a.jsonl", *pacing, "--from", 2.5) == [
        line for line in whole if line.get("time", math.inf) >= 2.5]
    assert make("bake", tmp_path / "a.jsonl", *pacing, "--no-frames") == [
        line for line in whole if line["type"] != "frame"]
    assert "no frame after" in run("bake", "--from", 9, "-o", tmp_path / "a.glb").stderr


def test_a_table_has_places_and_gaze_in_the_world(tmp_path):
    scene = write(tmp_path / "s.xml", configuration(
        '<character name="=ana" x="3" z="4" yaw="90"/><character name="bob"/>'))
    script = write(tmp_path / "s.txt", "0 /character/=ana/look 5 1 5\n"
                                       "0 /character/bob/shape/jawOpen 0.5")
    rows = make("bake", tmp_path / "a.csv", script, "--config", scene, "--rate", 1, "--seconds", 2)
    assert [(row["time"], row["character"]) for row in rows[-2:]] == [
        ("2.000000", "'=ana"), ("2.000000", "bob")]

    def vector(name):
        return [float(rows[-2][f"{name}_{axis}"]) for axis in "xyz"]
    assert vector("hips") == pytest.approx([3, 0.95, 4], abs=0.05)
    assert vector("leftHand")[2] < 3.9 < 4.1 < vector("rightHand")[2]
    eyes = [(a + b) / 2 for a, b in zip(vector("leftEye"), vector("rightEye"))]
    way = [to - at for to, at in zip([5, 1, 5], eyes)]
    assert vector("gaze") == pytest.approx([each / math.hypot(*way) for each in way], abs=0.01)
    assert (rows[-2]["jawOpen"], rows[-1]["jawOpen"]) == ("0", "0.5")


def test_a_sound_is_spoken_and_comes_out_as_it_was_heard(tmp_path):
    samples = write_tone(tmp_path / "hello.wav", 1.5, 22050)
    lines = make("bake", tmp_path / "a.jsonl", tmp_path / "hello.wav", "--no-frames")
    audio, = (line for line in lines if line["type"] == "audio")
    assert (audio["id"], audio["samples"]) == ("hello", len(samples))
    rate, heard = make("bake", tmp_path / "a.wav", tmp_path / "hello.wav")
    start = round(audio["time"] * rate)
    assert rate == 22050 and heard[start:start + len(samples)] == samples
    assert sum(heard) == sum(samples)
    assert run("bake", tmp_path / "hello.wav", "-o", tmp_path / "hello.wav").returncode == 2


def test_cut_speech_and_a_second_voice_are_mixed_in(tmp_path):
    write_tone(tmp_path / "long one.wav", 3)
    write_tone(tmp_path / "other.wav", 0.5, 44100)
    script = write(tmp_path / "s.txt", '0 /character/agent/speak "long one.wav"\n'
                                       "1 /character/agent/stop\n"
                                       "2 /character/agent/speak other.wav")
    lines = make("bake", tmp_path / "a.jsonl", script, "--no-frames")
    first, cut, second = (line["time"] for line in lines if line["type"] in ("audio", "cancel"))
    rate, heard = make("bake", tmp_path / "a.wav", script)
    edges = [i / rate for i in range(len(heard)) if (heard[i] > 500) != (heard[i - 1] > 500)]
    assert edges == pytest.approx([first, cut, second, second + 0.5], abs=0.001)
    assert make("bake", tmp_path / "a.wav", script, "--from", 0.5)[1] == heard[rate // 2:]


def test_timings_go_with_the_sound(tmp_path):
    write_tone(tmp_path / "a.wav", 1)
    timings = write(tmp_path / "a.json", '{"time": 200, "type": "word", "value": "hi"}')
    lines = make("bake", tmp_path / "a.jsonl", tmp_path / "a.wav", "--timings", timings)
    assert [event["detail"] for event in events(lines, "word")] == ["hi"]
    assert run("bake", "--timings", timings, "-o", tmp_path / "a.jsonl").returncode == 2


@pytest.mark.memory
@pytest.mark.parametrize("extension", ["csv", "wav", "jsonl"])
def test_memory_does_not_grow_with_the_length(tmp_path, extension):
    short, long = (peak_mib("bake", DEMO, "--seconds", seconds, "--rate", 20,
                            "-o", tmp_path / f"a.{extension}") for seconds in (16, 300))
    assert long[0] == 0 and long[2] < short[2] + 4


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_from_a_word_processor(tmp_path, encoding):
    script = tmp_path / "s.TXT"
    script.write_bytes("# Début\r\n\r\n0\t/mark “déjà vu”\r\n".encode(encoding))
    assert events(make("bake", tmp_path / "a.jsonl", script), "mark")[0]["detail"] == "déjà vu"


def test_a_misspelling_is_found_before_anything_runs(tmp_path):
    script = write(tmp_path / "s.txt", "0 /mark a\n9 /character/agent/layer/action/play wvae")
    scene = write(tmp_path / "s.xml", configuration(
        '<cue name="a" file="s.txt"/><character name="agent"/>\n'
        '<cue name="b">0 /character/agent/fml gone.xml</cue>'))
    for arguments in (["check", script], ["check", scene],
                      ["bake", script, "-o", tmp_path / "a.csv"]):
        result = run(*arguments)
        assert result.returncode == 1
        assert 's.txt:2: /character/agent/layer/action/play: unknown motion "wvae"' in (
            result.stdout + result.stderr)
    assert "s.xml:3: there is no file" in run("check", scene).stdout
    assert not (tmp_path / "a.csv").exists()


@pytest.mark.parametrize("awaited", ["walk arrived", "mark set"])
def test_a_script_that_waits_in_vain_ends_the_bake_as_a_loss(tmp_path, awaited):
    script = write(tmp_path / "s.txt", f"after {awaited} /mark never")
    make("bake", tmp_path / "a.jsonl", script, status=1, says=f's.txt:1: "{awaited}" can no longer')


def test_replay_plays_a_script_and_a_sound(daemon, tmp_path):
    write_tone(tmp_path / "a.wav", 0.3)
    script = write(tmp_path / "s.txt", "after speech ended /character/agent/walk 0 0.3\n"
                                       "after walk arrived /mark there\n")
    client = daemon.subscribe()
    result = daemon.run("replay", script, tmp_path / "a.wav")
    assert (result.returncode, result.stderr) == (0, "")
    assert client.wait_for_event(name="mark").detail == "there"
    result = daemon.run("replay", write(script, "0 /character/nobody/stop"))
    assert result.returncode == 1 and "s.txt:1: /character/nobody/stop" in result.stderr
