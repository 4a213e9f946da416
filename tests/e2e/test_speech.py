"""Speech from files, streams and voices, in a running daemon."""

import io
import json
import math
import os
import pathlib
import re
import struct
import subprocess
import sys
import time
import wave

import pytest

import greta
from harness import PROGRAM, ROOT, TIMEOUT, wait_until

RATE = 16000
AGENT = "/character/agent/"
MUTE = '<character name="agent"/>'
POLLY = ('{"time":0,"type":"word","value":"Ah"}\n{"time":0,"type":"viseme","value":"a"}\n'
         '{"time":250,"type":"word","value":"oh"}\n{"time":250,"type":"viseme","value":"o"}\n')


def samples(seconds, pitch=150):
    return b"".join(struct.pack("<h", round(8000 * math.sin(2 * math.pi * pitch * i / RATE)))
                    for i in range(round(seconds * RATE)))


def wav(data):
    out = io.BytesIO()
    with wave.open(out, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(data)
    return out.getvalue()


def voice(folder, program, attributes=""):
    """A character whose voice is a line of Python, which may use `text` and write `SOUND`."""
    (folder / "voice.py").write_text(
        f"import os, sys, time\ntext = sys.stdin.buffer.read().decode()\n"
        f"SOUND = {wav(samples(0.2))!r}\nout = sys.stdout.buffer\n{program}\n")
    return (f'<character name="agent"><voice command="{sys.executable} voice.py" {attributes}/>'
            '</character>')


def story(client, name):
    return [(event.id, event.state) for event in client.events if event.name == name]


def bake(animblend, recording, output):
    result = animblend("bake", recording, "-o", output)
    assert result.returncode == 0, result.stderr
    return output


def test_files_and_blobs_play_in_turn_with_their_words(serve, tmp_path):
    daemon = serve(MUTE)
    client = daemon.subscribe()
    (tmp_path / "a b.wav").write_bytes(wav(samples(0.5)))
    (tmp_path / "a.json").write_text(POLLY)
    client.send(AGENT + "speak", str(tmp_path / "a b.wav"), "a", str(tmp_path / "a.json"))
    client.send(AGENT + "speak", wav(samples(0.2)))
    assert sorted(client.answer()[2] for _ in range(2)) == ["a", "speech-1"]
    client.wait_for_event(id="speech-1", state="finished")
    assert [(event.id, event.state, event.detail) for event in client.events
            if event.name != "request"] == [
        ("a", "started", ""), ("a", "started", "Ah"), ("a", "started", "oh"),
        ("a", "ended", "0.50"), ("speech-1", "started", ""), ("speech-1", "ended", "0.20")]


def test_refusals_and_failures_leave_the_next_to_play(serve, tmp_path):
    client = serve(MUTE).subscribe()
    sound = wav(samples(0.2))
    assert "No such file" in client.error(AGENT + "speak", str(tmp_path / "missing.wav"))
    assert "<voice>" in client.error(AGENT + "say", "Hello")
    assert "100 Hz" in client.error(AGENT + "speak/open", "s", 100)
    assert "no stream" in client.error(AGENT + "speak/write", "s", b"ab")
    client.ok(AGENT + "speak/open", "empty", RATE)
    assert "still open" in client.error(AGENT + "speak", sound, "empty")
    client.ok(AGENT + "speak/close", "empty")
    client.ok(AGENT + "speak", b"not a sound at all", "junk")
    client.ok(AGENT + "speak", wav(b""), "none")
    client.ok(AGENT + "speak", sound, "garbled", b"0\tzero\n")
    client.ok(AGENT + "speak", sound, "long", "0\t30\tAA\n")
    client.ok(AGENT + "speak", sound, "good")
    client.wait_for_event(id="good", state="finished")
    causes = {event.id: event.detail for event in client.events if event.state == "failed"}
    assert causes.keys() == {"empty", "junk", "none", "garbled", "long"}
    assert "without any sound" in causes["empty"] and "not a sound file" in causes["junk"]
    assert "no samples" in causes["none"] and "line 1" in causes["garbled"]
    assert causes["long"].startswith("timings: ")


def test_paths_are_confined_as_for_fml(serve, tmp_path):
    (tmp_path / "lines").mkdir()
    for path in ("lines/in.wav", "out.wav"):
        (tmp_path / path).write_bytes(wav(samples(0.1)))
    client = serve('<character name="agent"><greta fap="off" bap="off" audio="off" command="off">'
                   '<fml-folder path="lines"/></greta></character>').osc("tcp")
    client.ok(AGENT + "speak", "in.wav")
    assert "<fml-folder>" in client.error(AGENT + "speak", str(tmp_path / "out.wav"))
    assert "<fml-folder>" in client.error(AGENT + "speak", "in.wav", "a", "../out.wav")


def test_text_reaches_a_voice_as_text(serve, tmp_path):
    daemon = serve(voice(tmp_path, "open('heard', 'wb').write(text.encode()); out.write(SOUND)"))
    client = daemon.subscribe()
    text = "--help $(touch made) `x` ; süß <b> 'q\""
    result = daemon.run("say", f"--text={text}", "--wait")
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "heard").read_text(encoding="utf-8") == text + "\n"
    assert client.wait_for_event(name="speech").detail == text
    assert "limit of 32768" in client.error(AGENT + "say", "a" * 40000)


def test_a_voice_that_fails_hangs_or_floods(serve, tmp_path):
    client = serve(voice(tmp_path, """
if 'fail' in text: sys.exit('no such language')
if 'hang' in text: open('pid', 'w').write(str(os.getpid())); time.sleep(60)
while 'flood' in text: out.write(bytes(1 << 20))
out.write(b'Hello' if 'junk' in text else b'' if 'mute' in text else SOUND)""",
                         'timeout="3"')).subscribe()
    causes = {"fail": "code 1: no such language", "hang": "timeout of 3 s", "flood": "60 MiB",
              "junk": "not a sound file", "mute": "wrote no sound"}
    for text in (*causes, "good"):
        client.ok(AGENT + "say", text, text)
    client.wait_for_event(id="good", state="finished")
    failed = {event.id: event.detail for event in client.events if event.state == "failed"}
    assert all(cause in failed[name] for name, cause in causes.items()), failed
    wait_until(lambda: not os.path.exists("/proc/" + (tmp_path / "pid").read_text()))


def test_stop_ends_a_voice_at_once(serve, tmp_path):
    daemon = serve(voice(tmp_path, "open('pid', 'w').write(str(os.getpid())); time.sleep(60)",
                         'timeout="60"'))
    daemon.ok(AGENT + "say", "Hello")
    pid = wait_until(lambda: (tmp_path / "pid").exists() and (tmp_path / "pid").read_text())
    daemon.ok(AGENT + "stop")
    wait_until(lambda: not os.path.exists(f"/proc/{pid}"))


def test_say_sends_sounds_of_any_size(serve, tmp_path):
    daemon = serve(MUTE)
    client = daemon.subscribe()
    sound, timings = tmp_path / "a.wav", tmp_path / "a.json"
    sound.write_bytes(wav(samples(0.5)))
    timings.write_text(POLLY)
    assert daemon.run("say", sound, "--timings", timings, "--wait").returncode == 0
    assert client.wait_for_event(name="word").detail == "Ah"
    piped = subprocess.run([PROGRAM, "say", "--port", str(daemon.ports["osc"]), "--pcm", str(RATE),
                            "--id", "piped", "--wait", "-"], input=samples(0.3), timeout=TIMEOUT)
    assert piped.returncode == 0
    assert client.wait_for_event(id="piped", state="ended").detail == "0.30"
    sound.write_bytes(wav(samples(0.5) * 80))
    assert daemon.run("say", sound, "--id", "long").returncode == 0
    client.wait_for_event(name="speech", id="long")
    sound.write_text("Good morning")
    result = daemon.run("say", sound)
    assert result.returncode == 1 and "a.wav: not a sound file" in result.stderr
    assert daemon.run("say", "--pcm", "16000", sound).returncode == 2


def test_speech_takes_turns_with_gretas(serve):
    hello = '<bml><speech id="s">Hello</speech></bml>'
    with greta.Greta() as stand_in:
        daemon = serve('<character name="agent"><greta fap="0" bap="0" audio="0" '
                       f'command="{stand_in.port}"/></character>')
        stand_in.connect(daemon)
        client = daemon.subscribe()
        for command, source, name in (("fml", hello, "a"), ("speak", wav(samples(0.3)), "b"),
                                      ("fml", hello, "c")):
            client.send(AGENT + command, source, name)
        assert [client.answer()[0] for _ in "abc"] == ["/ok"] * 3
        client.wait_for_event(id="c", state="finished")
    assert story(client, "speech") == [(name, state) for name in "abc"
                                       for state in ("started", "ended")]


def test_a_recording_bakes_as_it_was_heard_without_its_files(serve, animblend, tmp_path):
    recording = tmp_path / "session.abrec"
    daemon = serve(voice(tmp_path, "out.write(SOUND)"), "--record", recording)
    client = daemon.subscribe()
    watch = subprocess.Popen([PROGRAM, "watch", "--port", str(daemon.ports["stream"]),
                              "--seconds", str(TIMEOUT)],
                             stdout=(tmp_path / "live.jsonl").open("w"))
    wait_until((tmp_path / "live.jsonl").read_text)
    data = samples(1)
    client.ok(AGENT + "speak/open", "s", RATE, 1, POLLY)
    client.ok(AGENT + "speak/write", "s", data[:6001])
    client.ok(AGENT + "say", "Hello", "said")
    time.sleep(0.6)
    client.ok(AGENT + "speak/write", "s", data[6001:])
    client.ok(AGENT + "speak/close", "s")
    time.sleep(0.3)
    client.ok(AGENT + "pause")
    client.ok(AGENT + "resume")
    client.wait_for_event(id="said", state="finished")
    wait_until(lambda: '"said","state":"finished"' in (tmp_path / "live.jsonl").read_text())
    watch.terminate()
    watch.wait(TIMEOUT)
    assert daemon.stop() == 0
    (tmp_path / "voice.py").unlink()

    live, baked = ([json.loads(line) for line in path.read_text().splitlines()] for path in (
        tmp_path / "live.jsonl", bake(animblend, recording, tmp_path / "baked.jsonl")))
    assert [line for line in baked if line["type"] == "event"] == [
        line for line in live if line["type"] == "event"]
    shapes = {line["tick"]: line["shapes"] for line in baked if line["type"] == "frame"}
    assert all(line["shapes"] == shapes[line["tick"]] for line in live if line["type"] == "frame")
    assert max(max(weights) for weights in shapes.values()) > 0.3

    with wave.open(str(bake(animblend, recording, tmp_path / "heard.wav"))) as file:
        heard = [value for value, in struct.iter_unpack("<h", file.readframes(1 << 30)) if value]
    assert heard == [value for value, in struct.iter_unpack("<h", data + samples(0.2)) if value]


@pytest.mark.toolchain
def test_the_example_talks_with_espeak(serve):
    example = pathlib.Path(ROOT / "config" / "examples" / "voice.xml").read_text()
    daemon = serve(re.search(r"<character.*</character>", example, re.S)[0])
    client = daemon.subscribe()
    result = daemon.run("say", "--text", "Bob may move the map.", "--wait")
    assert result.returncode == 0, result.stderr
    assert 1 < float(client.wait_for_event(name="speech", state="ended").detail) < 3
