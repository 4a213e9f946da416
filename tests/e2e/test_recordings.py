"""serve --record, bake, replay and demo."""

import json
import re
import signal
import subprocess
import time

import numpy as np
import pytest

import greta
import osc
from glb_file import Glb
from greta import BAP, FACE, LEFT_ELBOW, OSC
from harness import PROGRAM, ROOT, TIMEOUT, Daemon, configuration, wait_until

DEMO = ROOT / "config" / "demo" / "push-demo.abrec"
SPEECH = '<bml><speech id="s"><tm id="a"/>Hello<tm id="b"/></speech></bml>'


@pytest.fixture
def bake(animblend, tmp_path):
    """Gives the lines, and leaves standard error in bake.errors."""
    def run(*arguments, status=0):
        result = animblend("bake", *arguments, "-o", tmp_path / "baked.jsonl")
        assert result.returncode == status, result.stderr
        run.errors = result.stderr
        return [json.loads(line) for line in (tmp_path / "baked.jsonl").read_text().splitlines()]
    return run


def of_type(lines, kind):
    return [line for line in lines if line["type"] == kind]


def requests(lines):
    return [(line["id"], line["state"]) for line in lines if line.get("name") == "request"]


def degrees_between(a, b):
    a, b = np.array(a), np.array(b)
    gap = np.minimum(np.linalg.norm(a - b, axis=-1), np.linalg.norm(a + b, axis=-1))
    return np.degrees(4 * np.arcsin(gap / 2))


def joint(lines, role):
    return [each["role"] for each in of_type(lines, "rig")[0]["joints"]].index(role)


def command(seconds, address, *arguments):
    return int(seconds * 1e6), OSC, 0, osc.message(address, *arguments)


def gesture(name, seconds, frames=10):
    """Records of the left elbow bending, one frame each."""
    first = 100 + int(seconds * 25)
    return [(int(seconds * 1e6) + 40_000 * i, BAP, 0, greta.send_call(greta.frames_message(
        BAP, f"{name}_1", (first + i) * 40, [(first + i, {LEFT_ELBOW: 5000 * i})])))
        for i in range(frames)]


def write_bap(path, numbers):
    """The left elbow bends by 0.01 rad for each frame number."""
    mask = " ".join("1" if i == LEFT_ELBOW else "0" for i in range(1, 296))
    path.write_text("2.1 a name 25 1\n" + "".join(f"{mask} \n{n} {1000 * n} \n" for n in numbers))
    return path


@pytest.mark.parametrize("extension", ["jsonl", "glb", "bvh"])
def test_baking_twice_gives_the_same_bytes(animblend, tmp_path, extension):
    paths = [tmp_path / f"{name}.{extension}" for name in "ab"]
    for path in paths:
        result = animblend("bake", DEMO, "--rate", 30, "-o", path)
        assert (result.returncode, result.stderr) == (0, "")
    data = paths[0].read_bytes()
    assert data == paths[1].read_bytes()
    frames = int((14.567429 + 1) * 30) + 1
    if extension == "bvh":
        assert re.search(rb"Frames:\s+(\d+)", data)[1] == b"%d" % frames
    elif extension == "glb":
        model = Glb(data).json
        samplers = model["animations"][0]["samplers"]
        assert max(model["accessors"][each["input"]]["count"] for each in samplers) == frames
    else:
        assert data.count(b'"type":"frame"') == frames


def test_a_script_of_commands_bakes_and_its_refusals_are_reported(bake, tmp_path):
    path = greta.write_recording(tmp_path / "script.abrec", [
        command(0.1, "/character/agent/layer/action/play", "no such clip"),
        (200_000, OSC, 0, b"not OSC"),
        (300_000, BAP, 0, b"not Thrift"),
        (300_000, BAP, 5, greta.HEARTBEAT),
        (300_000, 99, 0, b"from the future"),
        command(0.4, "/character/agent/fml", "<bml>"),
        command(0.5, "/character/agent/place", 1.0, 0.0, 2.0),
        (500_000, FACE, 0, osc.message("/avatar/parameters/v2/JawOpen", 1.0)),
        command(0.5, "/spawn", "twin", "agent"),
    ])
    lines = bake(path, "--rate", 10, status=1)
    frames = [line for line in of_type(lines, "frame") if line["character"] == "agent"]
    assert [frame["root"]["t"] for frame in frames] == [[0, 0, 0]] * 5 + [[1, 0, 2]] * 11
    assert frames[-1]["shapes"][lines[0]["shapes"].index("jawOpen")] > 0.9
    assert [line["character"] for line in of_type(lines, "rig")] == ["agent", "twin"]
    for cause in ("at 0.100 s: /character/agent/layer/action/play: ", "channel 5", "channel 2",
                  "character number 6", "/character/agent/fml: document:1"):
        assert cause in bake.errors
    assert len(bake.errors.splitlines()) == 6 and "lacks the above" in bake.errors


def test_requests_keep_their_ids_in_a_recording_without_notices(bake, tmp_path):
    ask = command(0, "/character/agent/fml", "greta:in/wave.xml", "mine")
    call = greta.send_call(greta.field(greta.STRING, 1, greta.string("animID"))
                           + greta.field(greta.STRING, 5, greta.string("in/wave.xml")) + b"\0")
    exchange = [(1000, greta.COMMAND | greta.OURS, 0, call),
                (2000, greta.COMMAND, 0, greta.envelope("send", greta.REPLY))]
    for records in ([ask], [ask, *exchange]):
        lines = bake(greta.write_recording(tmp_path / "a.abrec", records + gesture("wave", 0.1)))
        assert requests(lines) == [("mine", "accepted"), ("mine", "started"), ("mine", "finished")]
    unplayed = tmp_path / "b.abrec"
    greta.write_recording(unplayed, [command(0, "/character/agent/fml", SPEECH)])
    assert requests(bake(unplayed, "--seconds", 11, "--rate", 5)) == [
        ("request-1", "accepted"), ("request-1", "failed")]


@pytest.mark.parametrize("heartbeats", [0, 3])
def test_heartbeats_that_stop_in_a_recording_are_a_lost_source(bake, tmp_path, heartbeats):
    shut_eye = greta.frames_message(greta.FAP, "AU Interpolation_1", 4000, [(104, {19: 1000})])
    records = [(700_000 * i, greta.FAP, 0, greta.HEARTBEAT) for i in range(heartbeats)]
    records.append((1_500_000, greta.FAP, 0, greta.send_call(shut_eye)))
    (tmp_path / "still.xml").write_text(configuration())
    lines = bake(greta.write_recording(tmp_path / "hung.abrec", records), "--seconds", "5",
                 "--rate", "10", "--config", tmp_path / "still.xml")
    states = [line["state"] for line in lines if line.get("name") == "source"]
    assert states == (["connected", "lost"] if heartbeats else ["connected"])
    blink = of_type(lines, "rig")[0]["shapes"].index("eyeBlinkLeft")
    lids = [frame["shapes"][blink] for frame in of_type(lines, "frame")]
    assert lids[30] > 0.5
    assert (lids[-1] < 0.01) == bool(heartbeats)


def test_a_recorded_reload_fades_the_joints_of_a_clip_that_it_drops(bake, tmp_path):
    for name, degrees in ("straight", 0), ("bent", 60):
        turns = "CHANNELS 3 Zrotation Xrotation Yrotation" if degrees else "CHANNELS 0"
        (tmp_path / f"{name}.bvh").write_text(
            f"HIERARCHY\nROOT Body {{ OFFSET 0 1 0 CHANNELS 3 Xposition Yposition Zposition\n"
            f"JOINT Tail {{ OFFSET 0 0 -1 {turns} End Site {{ OFFSET 0 0 -1 }} }} }}\n"
            f"MOTION\nFrames: 1\nFrame Time: 0.04\n0 1 0 {f'0 {degrees} 0' if degrees else ''}\n")
    scene = '<animblend><character name="a" avatar="straight.bvh">{}</character></animblend>'
    (tmp_path / "scene.xml").write_text(
        scene.format('<clips file="bent.bvh" name="bent"/><layer name="base" motion="bent"/>'))
    reload = {"reload": scene.format('<layer name="base"/>'), "folder": str(tmp_path)}
    lines = bake("--config", tmp_path / "scene.xml", greta.write_recording(
        tmp_path / "reload.abrec", [(500_000, greta.JSON, 0, json.dumps(reload).encode())]))
    tail = [frame["r"][1] for frame in of_type(lines, "frame")]
    assert degrees_between(tail[0], tail[-1]) == pytest.approx(60, abs=0.1)
    assert degrees_between(tail[1:], tail[:-1]).max() < 10


def test_greta_only_gives_frame_k_at_tick_k(bake, tmp_path):
    lines = bake(write_bap(tmp_path / "arm.bap", [7, 8, 9, 12]), "--greta-only", "--rate", 25)
    elbow = [frame["r"][joint(lines, "leftLowerArm")] for frame in of_type(lines, "frame")]
    assert len(elbow) == 6 + 25
    assert degrees_between(elbow[:7], elbow[0]) == pytest.approx(
        np.degrees([0, 0.01, 0.02, 0.02, 0.02, 0.05, 0.05]), abs=0.01)


def test_a_failed_bake_leaves_the_old_output_and_nothing_else(animblend, tmp_path):
    out = tmp_path / "out.jsonl"
    out.write_text("precious")
    for arguments, status, cause in [
        ([tmp_path / "missing.abrec"], 1, "missing.abrec"),
        ([ROOT / "LICENSE"], 1, "not a recording"),
        (["--character", "nobody"], 1, "nobody"),
        (["--rate", "nan"], 2, "--rate"),
        (["--seconds", "-1"], 2, "--seconds"),
        (["--avatar", out], 2, "would replace"),
        (["-o", tmp_path / "out.txt"], 2, ".jsonl"),
    ]:
        result = animblend("bake", "-o", out, *arguments)
        assert result.returncode == status and cause in result.stderr, result.stderr
    full = subprocess.run(["prlimit", "--fsize=100000", PROGRAM, "bake", DEMO, "-o", out],
                          capture_output=True, text=True, check=False)
    assert full.returncode == 1 and re.search("out.jsonl: .*File too large", full.stderr)
    with subprocess.Popen([PROGRAM, "bake", "--seconds", "1e6", "-o", out]) as long:
        wait_until(lambda: len(list(tmp_path.iterdir())) == 3)
        long.send_signal(signal.SIGINT)
        assert long.wait(TIMEOUT) == 1
    assert list(tmp_path.iterdir()) == [out] and out.read_text() == "precious"


def stall(daemon, seconds):
    """Makes it skip ticks, as a busy machine would."""
    daemon.process.send_signal(signal.SIGSTOP)
    time.sleep(seconds)
    daemon.process.send_signal(signal.SIGCONT)


def test_a_bake_of_a_recorded_run_is_what_watch_saw(serve, bake, tmp_path):
    record, seen = tmp_path / "run.abrec", tmp_path / "seen.jsonl"
    with greta.Greta(frames=25) as stand_in, seen.open("w") as out:
        body = (f'<character name="agent"><greta fap="0" bap="0" audio="0" '
                f'command="{stand_in.port}"/><face port="0"/></character>')
        daemon = serve(body, "--record", record)
        original = daemon.config.read_text()
        stand_in.connect(daemon)
        with subprocess.Popen([PROGRAM, "watch", "--once", "--port", str(daemon.ports["stream"])],
                              stdout=out) as watch:
            wait_until(lambda: seen.stat().st_size)
            client = daemon.subscribe()
            client.ok("/character/agent/param/speed", 1.3)
            client.ok("/character/agent/fml", SPEECH, "first")
            client.wait_for_event(id="first", state="started")
            stall(daemon, 0.2)
            daemon.osc(port="agent.face").send("/avatar/parameters/v2/JawOpen", 0.7)
            client.ok("/character/agent/stop")
            client.ok("/character/agent/fml", SPEECH, "second")
            daemon.config.write_text(original.replace(
                "</character>", '<layer name="base" motion="wave"/>'
                '<layer name="greta" source="greta"/></character>'))
            client.ok("/reload")
            stall(daemon, 1.5)
            client.wait_for_event(id="second", state="finished")
            assert daemon.stop() == 0
            watch.wait(TIMEOUT)
    daemon.config.write_text(original)
    live = [json.loads(line) for line in seen.read_text().splitlines()]
    baked = bake("--config", daemon.config, record, "--seconds", live[-1]["time"] + 0.01)
    assert bake.errors == ""
    by_tick = of_type(baked, "frame")
    for frame in of_type(live, "frame"):
        assert degrees_between(frame["r"], by_tick[frame["tick"]]["r"]).max() < 0.1
        assert frame["shapes"] == pytest.approx(by_tick[frame["tick"]]["shapes"], abs=1e-3)
    assert requests(live) == requests(baked)
    assert ("first", "interrupted") in requests(baked)


def test_a_full_disk_stops_the_recording_and_not_the_daemon(bake, tmp_path):
    record, config = tmp_path / "run.abrec", tmp_path / "scene.xml"
    config.write_text(configuration())
    daemon = Daemon(config, "--record", record, prefix=["prlimit", "--fsize=20000"])
    try:
        with greta.Pusher(daemon.ports["agent.bap"]) as pusher:
            for *_, call in gesture("long", 0, 20):
                pusher.call(call)
        wait_until(lambda: "the recording has stopped" in daemon.log())
        assert "too large" in daemon.status()["recording"]["stopped"]
        daemon.ok("/character/agent/stop")
        assert ("long", "accepted") in requests(bake(record, status=1))
        assert "is lost: the file is cut off" in bake.errors
    finally:
        assert daemon.stop() == 1


def replay_arguments(daemon):
    return [text for name in (*greta.STREAMS, "face")
            for text in (f"--{name}", str(daemon.ports[f"agent.{name}"]))]


def test_replay_plays_frames_and_commands_but_asks_greta_for_nothing(daemon, tmp_path):
    bundle = osc.bundle(osc.message("/character/agent/fml", SPEECH),
                        osc.message("/character/agent/place", 1.0, 0.0, 2.0))
    pulled = greta.envelope("update", greta.REPLY, greta.field(
        greta.STRUCT, 0, greta.frames_message(greta.FAP, "4.0", 4000, [(100, {19: 500})])))
    path = greta.write_recording(tmp_path / "a.abrec", [
        (0, OSC, 0, bundle), command(0, "/no/such/command"), (0, greta.FAP, 0, pulled),
        (0, FACE, 0, osc.message("/avatar/parameters/v2/JawOpen", 1.0)), *gesture("wave", 0)])
    events = daemon.subscribe()
    result = daemon.run("replay", path, *replay_arguments(daemon))
    assert result.returncode == 0
    assert [line.split(": ")[1] for line in result.stderr.splitlines()] == ["/no/such/command"]
    events.wait_for_event(id="wave", state="finished")
    status = daemon.status()
    assert [status["greta"][0][name]["frames"] for name in ("fap", "bap")] == [1, 10]
    assert status["face_ports"][0]["packets"] == 1
    assert of_type(daemon.watch(0), "frame")[0]["root"]["t"] == [1, 0, 2]


def test_a_looped_replay_carries_gretas_clock_on(daemon, tmp_path):
    events = daemon.subscribe()
    config = tmp_path / "ports.xml"
    config.write_text(daemon.config.read_text().replace('bap="0"',
                                                        f'bap="{daemon.ports["agent.bap"]}"'))
    path = write_bap(tmp_path / "arm.bap", range(3, 8))
    with subprocess.Popen([PROGRAM, "replay", path, "--loop", "--config", config]) as replay:
        try:
            for _ in range(2):
                events.wait_for_event(id="arm", state="finished")
                assert [event.state for event in events.events if event.name == "request"] == [
                    "accepted", "started", "finished"]
                events.events.clear()
        finally:
            replay.terminate()
    assert daemon.status()["characters"][0]["greta"]["clock_jumps"] == 0


def test_replay_names_a_port_that_does_not_answer(animblend):
    with greta.CommandPort(listen=False) as closed:
        ports = [text for name in greta.STREAMS for text in (f"--{name}", closed.port)]
        result = animblend("replay", DEMO, *ports)
    assert result.returncode == 1 and f"127.0.0.1:{closed.port}" in result.stderr


def test_the_demo_walks_gestures_and_speaks_through_the_thrift_ports(serve):
    daemon = serve(command="demo")
    wait_until(lambda: daemon.status()["greta"][0]["audio"]["messages"])
    lines = daemon.watch(2)
    frames = of_type(lines, "frame")
    for role in ("leftUpperLeg", "rightLowerArm"):
        rotations = [frame["r"][joint(lines, role)] for frame in frames]
        assert degrees_between(rotations, rotations[0]).max() > 10
    jaw = [frame["shapes"][lines[0]["shapes"].index("jawOpen")] for frame in frames]
    assert max(jaw) - min(jaw) > 0.02
    assert of_type(lines, "audio")[0]["id"] == "demo"
