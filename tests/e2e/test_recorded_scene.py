"""A recording plays on the right characters, and what it has lost is never silent."""

import json
import shutil
import subprocess
import time

import pytest

import greta
import osc
from baking import DEMO, events, frames, make, write
from harness import GRETA, PROGRAM, ROOT, TIMEOUT, Daemon, configuration, run, wait_until

DOCTOR = f'<character name="doctor" x="1">{GRETA}</character>'
PATIENT = f'<character name="patient" x="-1">{GRETA}</character>'
OLD = ROOT / "tests" / "replay" / "release-0.1.0"


def jaw(lines, character):
    return frames(lines, character)[-1]["shapes"][lines[0]["shapes"].index("jawOpen")]


@pytest.fixture(scope="module")
def consultation(tmp_path_factory):
    """A recording in which the doctor gestures, and opens the jaw by face tracking."""
    folder = tmp_path_factory.mktemp("consultation")
    scene = write(folder / "scene.xml", configuration(DOCTOR + PATIENT, 'rate="50"'))
    daemon = Daemon(scene, "--record", folder / "run.abrec")
    with greta.Pusher(daemon.ports["doctor.bap"]) as pusher:
        pusher.call(greta.send_call(greta.frames_message(
            greta.BAP, "bend_1", 4000, [(105 + i, {greta.LEFT_ELBOW: 9000}) for i in range(5)])))
        client = daemon.subscribe()
        client.send("/avatar/parameters/v2/JawOpen", 1.0)
        client.wait_for_event(id="bend", state="finished")
    assert daemon.stop() == 0
    return folder / "run.abrec"


def test_without_a_configuration_it_is_the_recorded_scene(consultation, tmp_path):
    lines = make("bake", tmp_path / "a.jsonl", consultation)
    assert [frame["root"]["t"][0] for frame in frames(lines)[:2]] == [1, -1]
    assert frames(lines, "doctor")[1]["time"] == 0.02
    assert lines == make("bake", tmp_path / "a.jsonl", consultation,
                         "--config", consultation.with_name("scene.xml"))


def test_characters_are_matched_by_name_or_refused(consultation, tmp_path):
    scene = write(tmp_path / "scene.xml", configuration(PATIENT + DOCTOR))
    lines = make("bake", tmp_path / "a.jsonl", consultation, "--config", scene, says="not the con")
    assert {event["character"] for event in events(lines, "request")} == {"doctor"}
    assert jaw(lines, "doctor") > 0.9 > jaw(lines, "patient")
    write(scene, configuration(PATIENT))
    result = run("bake", consultation, "--config", scene, "-o", tmp_path / "b.jsonl")
    assert result.returncode == 1 and 'no character "doctor"' in result.stderr


def test_replay_matches_them_too(consultation, serve):
    daemon = serve(PATIENT + DOCTOR.replace("</", '<face port="0"/></'))
    client = daemon.subscribe()
    result = daemon.run("replay", consultation)
    assert (result.returncode, result.stderr) == (0, "")
    assert client.wait_for_event(id="bend", state="started").character == "doctor"
    assert daemon.status()["face_ports"][0]["packets"] == 1
    result = serve().run("replay", consultation)
    assert result.returncode == 1 and '"doctor"' in result.stderr


def test_a_recording_of_the_first_release_opens(tmp_path):
    arguments = OLD.with_name(OLD.name + ".abrec"), "--config", OLD.with_name(OLD.name + ".xml")
    lines = make("bake", tmp_path / "a.jsonl", *arguments)
    assert frames(lines, "patient")[-1]["root"]["t"] == [3, 0, 1]
    assert jaw(lines, "patient") > 0.9 > jaw(lines, "doctor")
    rows = make("log", tmp_path / "a.csv", *arguments)
    assert [(row["character"], row["detail"]) for row in rows if row["kind"] == "command"] == [
        ("doctor", "wave"), ("patient", "3 0 1")]
    assert (rows[-1]["name"], rows[-1]["state"], rows[-1]["wall_time"]) == (
        "motion", "finished", "")
    make("bake", tmp_path / "a.jsonl", arguments[0], status=1, says="does not say what its scene")


def recorded_reload(folder, avatar=""):
    text = f'<animblend><character name="agent" {avatar}/></animblend>'
    reload = json.dumps({"reload": text, "folder": str(folder)}).encode()
    scene = write(folder / "scene.xml", '<animblend><character name="agent"/></animblend>')
    return greta.write_recording(folder / "a.abrec", [(100_000, greta.JSON, 0, reload)]), \
        "--config", scene


def test_a_recorded_reload_keeps_the_avatar_of_the_command_line(tmp_path):
    avatar = write(tmp_path / "stick.bvh",
                   "HIERARCHY\nROOT Stick { OFFSET 0 1 0 CHANNELS 1 Xposition "
                   "End Site { OFFSET 0 1 0 } }\nMOTION\nFrames: 1\nFrame Time: 0.04\n0\n")
    result = run("bake", *recorded_reload(tmp_path), "--avatar", avatar, "-o", tmp_path / "a.jsonl")
    lines = [json.loads(line) for line in (tmp_path / "a.jsonl").read_text().splitlines()]
    assert result.returncode == 0
    assert [line["joints"][0]["name"] for line in lines if line["type"] == "rig"] == ["Stick"] * 2


def test_a_reload_whose_avatar_is_gone_is_a_loss(tmp_path):
    arguments = recorded_reload(tmp_path, 'avatar="gone.glb"')
    assert frames(make("bake", tmp_path / "a.jsonl", *arguments, status=1, says="gone.glb"))


@pytest.mark.parametrize("command, out", [("bake", "a.jsonl"), ("log", "a.csv")])
def test_a_cut_recording_is_read_and_is_a_loss(consultation, tmp_path, command, out):
    cut = tmp_path / "cut.abrec"
    for whole, lost in (consultation, 15), (consultation, 20), (DEMO, 1000):
        cut.write_bytes(whole.read_bytes()[:-lost])
        assert make(command, tmp_path / out, cut, status=1, says="is lost: the file is cut off")


def test_a_recording_that_is_still_being_written_has_lost_nothing(serve, tmp_path):
    daemon = serve(None, "--record", tmp_path / "run.abrec.gz")
    daemon.ok("/character/agent/stop")
    wait_until(lambda: make("log", tmp_path / "a.csv", tmp_path / "run.abrec.gz"))
    shutil.copy(tmp_path / "run.abrec.gz", tmp_path / "killed.abrec.gz")
    make("log", tmp_path / "a.csv", tmp_path / "killed.abrec.gz", status=1, says="is lost")


def test_a_bake_runs_until_the_walk_has_ended(tmp_path):
    walk = greta.write_recording(tmp_path / "walk.abrec", [
        (0, greta.OSC, 0, osc.message("/character/agent/walk", 2.0, 0.0))])
    lines = make("bake", tmp_path / "a.jsonl", walk)
    assert frames(lines)[-1]["root"]["t"] == pytest.approx([2, 0, 0], abs=0.02)
    assert 0.98 < frames(lines)[-1]["time"] - events(lines, "walk")[0]["time"] < 2


def test_watch_says_which_frames_a_slow_reader_has_cost(serve):
    daemon = serve("".join(f'<character name="c{i}"/>' for i in range(100)))
    command = [PROGRAM, "watch", "--port", str(daemon.ports["stream"]), "--seconds", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as watch:
        while b'"frame"' not in watch.stdout.readline():
            pass
        time.sleep(1.5)
        errors = watch.communicate(timeout=TIMEOUT)[1]
    assert watch.returncode == 1 and b"read too slowly" in errors


def test_a_report_that_the_disk_has_no_room_for_is_a_failure():
    with open("/dev/full", "wb") as full:
        result = subprocess.run([PROGRAM, "check", ROOT / "config" / "demo" / "demo.xml"],
                                stdout=full, stderr=subprocess.PIPE, check=False)
    assert result.returncode == 1 and b"No space left" in result.stderr
