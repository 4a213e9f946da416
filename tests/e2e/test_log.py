"""/mark, /record and `log`, with a live daemon."""

import datetime
import pathlib
import time

import pytest

from baking import events, frames, make, write, write_tone
from greta import Greta
from harness import AGENT

STUDY = f"""<recordings folder="trials"/>{AGENT}<cue name="wave" file="wave.txt"/>
<cue name="trial">0 /record by-cue
+0.1 /character/agent/place 4 0 4
+0.1 /record</cue>"""
COLUMNS = ["time", "wall_time", "character", "kind", "name", "id", "state", "detail", "sender"]


@pytest.fixture
def study(serve, tmp_path):
    write(tmp_path / "wave.txt", "0 /character/agent/layer/action/play wave\n+0.1 /mark waving")
    return serve(STUDY)


def cells(rows, *columns):
    return [tuple(row[column] for column in columns) for row in rows]


def test_the_log_has_every_command_and_event_with_sender_and_wall_time(study, tmp_path):
    client, other = study.subscribe(), study.osc("udp")
    path, = client.ok("/record", "trial 1")
    assert path == str(tmp_path / "trials" / "trial 1.abrec")
    before = time.time()
    client.ok("/mark", 3)
    after = time.time()
    other.send("/avatar/parameters/v2/JawOpen", 1.0)
    other.error("/character/agent/layer/action/play", "no such", 0.1)
    other.ok("/cue/wave")
    client.wait_for_event(name="cue", state="finished")
    assert client.ok("/record") == [path]

    rows = make("log", tmp_path / "a.csv", path)
    assert list(rows[0]) == COLUMNS and not (tmp_path / "a.csv").read_bytes().startswith(b"\xef")
    commands = [row for row in rows if row["kind"] == "command"]
    assert cells(commands, "character", "name", "state") == [
        ("", "/mark", "ok"), ("agent", "/character/agent/layer/action/play", "error"),
        ("", "/cue/wave", "ok"), ("agent", "/character/agent/layer/action/play", "ok"),
        ("", "/mark", "ok"), ("", "/record", "ok")]
    assert commands[1]["detail"].startswith('"no such" 0.1: unknown motion')
    assert [row["sender"].split()[0] for row in commands] == "tcp udp udp cue cue tcp".split()
    assert cells([row for row in rows if row["name"] in ("mark", "cue")], "state", "detail") == [
        ("set", "3"), ("started", ""), ("set", "waving"), ("finished", "")]
    assert [row["name"] for row in rows if row["name"] != "/record"][-3:] == [
        "/mark", "mark", "cue"]
    wall = datetime.datetime.fromisoformat(commands[0]["wall_time"]).timestamp()
    assert before - 0.02 < wall < after + 0.02
    times = [float(row["time"]) for row in rows]
    assert times == sorted(times)


def test_text_stays_text(study, tmp_path):
    texts = ['=HYPERLINK("a")', "+1", "-x", "@a", " =1", "\tb", 'a,"b"\nc', "-1.5", "é"]
    study.ok("/record", "a")
    for text in texts:
        study.ok("/mark", text)
    rows = make("log", tmp_path / "a.csv", *study.ok("/record"))
    assert [row["detail"] for row in rows if row["name"] == "mark"] == [
        "'" + text for text in texts[:6]] + texts[6:]
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_a_trial_bakes_as_it_ran_though_its_files_have_changed(study, tmp_path):
    write_tone(tmp_path / "a.wav", 0.2)
    write(tmp_path / "wave.txt", "0 /character/agent/stop\n0 /character/agent/speak a.wav\n"
                                 "after speech ended /character/agent/speak/open b 16000\n"
                                 "+0.02 /character/agent/stop\n+0.05 /mark done")
    client = study.subscribe()
    client.ok("/reload")
    client.ok("/character/agent/place", 1.0, 0.0, 2.0)
    path, = client.ok("/record", "a")
    client.ok("/cue/wave")
    client.wait_for_event(name="cue", state="finished")
    client.ok("/record", "b")
    write(tmp_path / "wave.txt", "0 /mark changed")
    (tmp_path / "a.wav").unlink()
    live = [row for row in make("log", tmp_path / "a.csv", path) if row["kind"] == "event"]
    lines = make("bake", tmp_path / "a.jsonl", path, "--config", study.config)
    assert frames(lines)[0]["root"]["t"] == [1, 0, 2]
    baked = events(lines, "cue", "mark", "request", "speech")
    assert ("speech", "ended") in cells(baked, "name", "state")
    assert cells(baked, "state", "detail") == cells(live, "state", "detail")
    assert [event["time"] for event in baked] == [float(row["time"]) for row in live]
    slower = make("bake", tmp_path / "a.jsonl", path, "--rate", 25)
    assert max(max(frame["shapes"]) for frame in frames(slower)) == pytest.approx(
        max(max(frame["shapes"]) for frame in frames(lines)), abs=0.1)


def test_a_cue_may_begin_and_end_the_recording_that_it_is_in(study, tmp_path):
    client = study.subscribe()
    client.ok("/cue/trial")
    client.wait_for_event(name="cue", state="finished")
    lines = make("bake", tmp_path / "a.jsonl", tmp_path / "trials" / "by-cue.abrec")
    assert [frames(lines)[i]["root"]["t"][0] for i in (0, -1)] == [0, 4]


def test_record_stays_in_its_folder_and_loses_no_trial(study, daemon, tmp_path):
    path = pathlib.Path(*study.ok("/record", "a"))
    for target, name in (study, "../a"), (study, "/tmp/a"), (study, ""), (daemon, "a"):
        assert target.run("send", "/record", name).returncode == 1
    study.ok("/mark", "first try")
    assert study.ok("/record", "a") == [str(path)]
    assert "first try" in str(make("log", tmp_path / "a.csv", f"{path}.1"))
    assert study.run("replay", f"{path}.1").returncode == 0
    assert sorted(each.name for each in path.parent.iterdir()) == ["a.abrec", "a.abrec.1"]


def test_a_trial_begins_with_what_was_set_before_it(study, tmp_path):
    for address, *arguments in [("shape/jawOpen", 1.0), ("reset",), ("place", 1.0, 0.0, 2.0),
                                ("look", 9.0, 1.6, 11.0), ("shape/mouthPucker", 0.2),
                                ("shape/mouthPucker", 0.5, 30.0)]:
        study.ok(f"/character/agent/{address}", *arguments)
    path, = study.ok("/record", "a")
    study.ok("/record")
    assert [row["name"] for row in make("log", tmp_path / "log.csv", path)] == ["/record"]
    reset = write(tmp_path / "reset.txt", "2.5 /character/agent/reset 0")
    rows = make("bake", tmp_path / "a.csv", path, reset, "--rate", 1)
    assert (rows[0]["jawOpen"], rows[0]["mouthPucker"]) == ("0", "0.5")
    assert [float(rows[2][column]) for column in ("hips_z", "gaze_x")] == pytest.approx(
        [2, 0.66], abs=0.05)
    assert float(rows[3]["hips_z"]) == pytest.approx(0, abs=0.05)


@pytest.mark.parametrize("paused", [False, True])
def test_a_trial_has_the_rest_of_the_speech_that_it_began_in(study, tmp_path, paused):
    sound, client = write_tone(tmp_path / "a.wav", 0.6), study.subscribe()
    client.ok("/character/agent/speak", str(tmp_path / "a.wav"), "first")
    client.ok("/character/agent/speak/open", "second", 16000)
    client.wait_for_event(name="speech", state="started")
    time.sleep(0.1)
    if paused:
        client.ok("/character/agent/pause")
    path, = client.ok("/record", "a")
    time.sleep(0.1)
    client.ok("/character/agent/resume")
    client.ok("/character/agent/speak/write", "second", b"\7\0" * 800)
    client.ok("/character/agent/speak/close", "second")
    client.wait_for_event(id="second", state="finished")
    client.ok("/record")

    heard = [sample for sample in make("bake", tmp_path / "b.wav", path)[1] if sample]
    assert len(heard) < len(sound) and heard == (sound + [7] * 800)[-len(heard):]
    live, baked = ([(each["id"], float(each["time"])) for each in rows
                    if each.get("state") == "ended"]
                   for rows in (make("log", tmp_path / "a.csv", path),
                                make("bake", tmp_path / "a.jsonl", path, "--no-frames")))
    assert baked == [(id, pytest.approx(seconds, abs=0.02)) for id, seconds in live]
    replayed = study.run("replay", path)
    assert replayed.returncode == 1 and replayed.stderr.count("began during speech") == 1


def test_a_trial_that_began_in_a_walk_bakes_as_a_loss(study, tmp_path):
    study.ok("/character/agent/walk", 0, 50)
    during, = study.ok("/record", "during")
    study.ok("/character/agent/reset")
    after, = study.ok("/record", "after")
    study.ok("/record")
    make("bake", tmp_path / "a.csv", during, status=1, says="began while agent was walking")
    replayed = study.run("replay", during)
    assert replayed.returncode == 1 and "began while agent was walking" in replayed.stderr
    make("bake", tmp_path / "a.csv", after)


def test_so_does_one_that_began_in_gretas_speech(serve, tmp_path):
    with Greta(frames=1000) as greta:
        daemon = serve('<recordings folder="."/><character name="agent">'
                       f'<greta fap="0" bap="0" audio="0" command="{greta.port}"/></character>')
        greta.connect(daemon)
        client = daemon.subscribe()
        client.ok("/character/agent/say", "Hello")
        client.wait_for_event(name="speech", state="started")
        during, = client.ok("/record", "during")
        client.ok("/character/agent/stop")
        after, = client.ok("/record", "after")
        client.ok("/record")
    make("bake", tmp_path / "a.csv", during, status=1, says="was speaking by GRETA")
    make("bake", tmp_path / "a.csv", after)


def test_replay_asks_a_voice_again_but_not_greta_and_says_what_is_gone(serve, tmp_path):
    write_tone(tmp_path / "a.wav", 0.1)
    write_tone(tmp_path / "voice.wav", 0.1)
    with Greta() as greta:
        daemon = serve('<recordings folder="."/><character name="agent">'
                       f'<greta fap="0" bap="0" audio="0" command="{greta.port}"/></character>'
                       '<character name="ana"><voice command="cat voice.wav"/></character>')
        greta.connect(daemon)
        client = daemon.subscribe()
        path, = client.ok("/record", "a")
        client.error("/character/ana/nod", -1)
        client.ok("/character/ana/speak", str(tmp_path / "a.wav"))
        client.ok("/character/ana/say", "Hello", "by-voice")
        client.ok("/character/agent/say", "Hello", "by-greta")
        for each in "by-voice", "by-greta":
            client.wait_for_event(id=each, state="finished")
        client.ok("/record")
        client.events.clear()
        assert daemon.run("replay", path).returncode == 0
        client.wait_for_event(id="by-voice", state="finished")
        assert len(greta.played) == 1
        (tmp_path / "a.wav").unlink()
        result = daemon.run("replay", path)
        assert result.returncode == 1 and "a.wav" in result.stderr
