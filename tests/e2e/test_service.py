"""Starting, reloading, idling, reporting and stopping."""

import json
import re
import signal
import socket
import time

import pytest

import greta
import osc
import stream
from harness import AGENT, GRETA, HOST, ROOT, TIMEOUT, configuration, wait_until

SECOND = f'<character name="second">{GRETA}<face port="0"/></character>'


def rewrite(daemon, body, root=""):
    daemon.config.write_text(configuration(body, root), encoding="utf-8")


def push_frames(pusher, first):
    frames = [(first + i, {greta.LEFT_ELBOW: 50000}) for i in range(5)]
    pusher.send(greta.frames_message(greta.BAP, "bend_1", first * greta.FRAME_MS, frames))


@pytest.mark.parametrize("kind, body", [
    (socket.SOCK_DGRAM, '<osc port="{}"/>' + AGENT),
    (socket.SOCK_STREAM, '<osc port="{}"/>' + AGENT),
    (socket.SOCK_STREAM, '<stream port="{}"/>' + AGENT),
    (socket.SOCK_STREAM, '<web port="{}"/>' + AGENT),
    (socket.SOCK_DGRAM, '<character name="a"><face port="{}"/></character>'),
], ids=["osc-udp", "osc-tcp", "stream", "web", "face"])
def test_a_port_in_use_is_named(animblend, tmp_path, kind, body):
    with socket.socket(type=kind) as taken:
        taken.bind((HOST, 0))
        port = taken.getsockname()[1]
        (tmp_path / "c.xml").write_text(configuration(body.format(port)))
        result = animblend("serve", "--config", tmp_path / "c.xml")
    assert (result.returncode, result.stdout) == (1, "")
    assert re.fullmatch(rf"animblend: .* port {port} \(.*\) is already in use .*\n", result.stderr)


def test_a_second_daemon_leaves_the_recording_alone(serve, animblend, tmp_path):
    (tmp_path / "run.abrec").write_bytes(b"precious")
    (tmp_path / "c.xml").write_text(configuration(f'<osc port="{serve().ports["osc"]}"/>' + AGENT))
    result = animblend("serve", "--config", tmp_path / "c.xml", "--record", tmp_path / "run.abrec")
    assert result.returncode == 1 and (tmp_path / "run.abrec").read_bytes() == b"precious"


def test_every_port_binds_loopback_and_may_be_off(serve):
    daemon = serve('<web port="off"/>' + AGENT)
    assert set(daemon.ports) == {
        "osc", "stream", "agent.fap", "agent.bap", "agent.audio", "agent.face"}
    for name, port in daemon.ports.items():
        with open("/proc/net/" + ("udp" if name.endswith("face") else "tcp")) as table:
            assert f" 0100007F:{port:04X} 00000000:0000" in table.read(), name
    assert daemon.stream().next(stream.HELLO).web_port == 0


def test_a_stale_socket_file_is_replaced_but_no_other(serve, tmp_path):
    body = '<stream port="off" socket="s"/>' + AGENT
    with socket.socket(socket.AF_UNIX) as stale:
        stale.bind(str(tmp_path / "s"))
    first = serve(body)
    with pytest.raises(AssertionError, match="already in use"):
        serve(body)
    assert first.stop() == 0
    (tmp_path / "s").write_text("notes")
    with pytest.raises(AssertionError, match="stream socket"):
        serve(body)
    assert (tmp_path / "s").read_text() == "notes"


def test_a_reload_keeps_greta_and_renderers(daemon):
    renderer = daemon.stream()
    agent = renderer.next(stream.CHARACTER)
    with greta.Pusher(daemon.ports["agent.bap"]) as pusher:
        push_frames(pusher, 100)
        rewrite(daemon, SECOND + AGENT)
        daemon.process.send_signal(signal.SIGHUP)
        renderer.next(stream.CHARACTER, name="second")
        push_frames(pusher, 105)
    renderer.next(stream.FRAME, id=agent.id)
    ports = daemon.status()["ports"]
    assert daemon.ports.items() < ports.items()
    assert daemon.get("/avatars/second/mannequin.glb")

    daemon.ports = ports
    daemon.osc(port="agent.face").send("/avatar/parameters/v2/JawOpen", 1.0)
    renderer.next(stream.EVENT, id=agent.id, subject="face", state="connected")

    rewrite(daemon, SECOND)
    daemon.ok("/reload")
    renderer.next(stream.REMOVED, id=agent.id)
    assert "agent.face" not in daemon.status()["ports"]


def test_a_bad_reload_is_reported_and_changes_nothing(daemon):
    client = daemon.osc()
    with socket.socket(type=socket.SOCK_DGRAM) as taken:
        taken.bind((HOST, 0))
        in_use = SECOND.replace('face port="0"', f'face port="{taken.getsockname()[1]}"')
        for body, root, reason in (
            (AGENT + "<oops/>", "", "daemon0.xml:2: "),
            ('<character name="agent" avatar="gone.glb"/>', "", "gone.glb"),
            (AGENT, 'rate="30"', "changing rate needs a restart"),
            ('<web port="off"/>' + AGENT, "", "the web port needs a restart"),
            (AGENT + in_use, "", "already in use"),
        ):
            rewrite(daemon, body, root)
            assert reason in client.error("/reload")
            status = daemon.status()
            assert reason in status["reload"]["error"] and reason in daemon.log()
            assert status["ports"] == daemon.ports and status["character_count"] == 1
    rewrite(daemon, AGENT)
    client.send_packet(osc.bundle(*[osc.message("/reload")] * 3))
    assert [client.answer() for _ in range(3)] == [["/ok", "/reload"]] * 3
    assert daemon.status()["reload"] == {"count": 2, "failures": 5}


def test_an_unwatched_scene_sleeps_but_still_gives_events(daemon):
    def count_when_idle():
        return wait_until(lambda: not (t := daemon.status()["ticks"])["running"] and t)["count"]

    assert count_when_idle() == 0
    client = daemon.subscribe()
    client.ok("/character/agent/walk", 0, 0.3)
    client.wait_for_event(name="walk", state="arrived")
    walked = count_when_idle()
    renderer = daemon.stream()
    renderer.next(stream.TICK)
    renderer.close()
    assert count_when_idle() > walked > 0


def test_missed_ticks_are_counted_and_time_stays_true(daemon):
    renderer = daemon.stream()
    renderer.next(stream.TICK)
    clock = daemon.status()["time"]
    daemon.process.send_signal(signal.SIGSTOP)
    time.sleep(0.3)
    daemon.process.send_signal(signal.SIGCONT)
    ticks = [renderer.next(stream.TICK)]
    while ticks[-1].time < (clock + 0.3) * 1e6:
        ticks.append(renderer.next(stream.TICK))
    assert all(abs(tick.time - tick.tick * 1e6 / 60) <= 1 for tick in ticks)
    assert daemon.status()["ticks"]["skipped"] >= 15


def test_sigterm_leaves_a_whole_recording(serve, tmp_path):
    daemon = serve(None, "--record", tmp_path / "run.abrec.gz")
    stalled = daemon.stream()
    face = osc.message("/avatar/parameters/v2/JawOpen", 1.0)
    daemon.osc(port="agent.face").send_packet(face)
    stalled.next(stream.EVENT, subject="face")
    stalled.call("/character/agent/stop")
    with socket.create_connection((HOST, daemon.ports["web"])) as half_open:
        half_open.sendall(b"GET / HT")
        assert daemon.stop() == 0
    records = greta.read_recording(tmp_path / "run.abrec.gz")
    assert [(r.channel, r.data) for r in records if r.channel in (greta.FACE, greta.OSC)] == [
        (greta.FACE, face), (greta.OSC, osc.message("/character/agent/stop"))]


@pytest.mark.parametrize("abstract", [False, True])
def test_the_service_manager_is_told(serve, tmp_path, abstract):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        name = str(tmp_path / "n")
        manager.bind("\0" + name if abstract else name)
        manager.settimeout(TIMEOUT)
        daemon = serve(env={"NOTIFY_SOCKET": "@" + name if abstract else name,
                            "WATCHDOG_USEC": "1500000"})

        def await_state(state):
            wait_until(lambda: manager.recv(256).startswith(state))
        await_state(b"READY=1")
        await_state(b"WATCHDOG=1")
        daemon.process.send_signal(signal.SIGHUP)
        await_state(b"RELOADING=1\nMONOTONIC_USEC=")
        await_state(b"READY=1")
        daemon.process.terminate()
        await_state(b"STOPPING=1")
        daemon.process.wait(TIMEOUT)


def test_log_levels(serve, animblend):
    for level, expected in (("warning", []), ("notice", ["notice"]), ("info", ["info", "notice"])):
        daemon = serve(None, "--log-level", level)
        daemon.stream().call("/reload")
        assert [line.split(": ")[1] for line in daemon.log().splitlines()] == expected
    assert animblend("serve", "--config", daemon.config, "--log-level", "loud").returncode == 2


def test_status_says_why_a_character_is_not_moving(daemon):
    assert "no frame has arrived" in daemon.run("status").stdout
    renderer = daemon.stream()
    daemon.ok("/character/agent/layer/action/loop", "wave", 0)
    with greta.Pusher(daemon.ports["agent.bap"]) as pusher:
        push_frames(pusher, 100)
        renderer.next(stream.EVENT, state="started")
        daemon.osc(port="agent.face").send("/avatar/parameters/v2/JawOpen", 1.0)
        renderer.next(stream.EVENT, subject="face")
        text = daemon.run("status").stdout
    assert re.search(r"greta +connected; last frame [\d.]+ s ago; delay \d+ ms; 5 frames", text)
    assert re.search(r"bap +port \d+: 1 connected, 1 messages", text)
    assert re.search(r"layer +action: loop wave .* owns .*RightArm", text)
    assert re.search(r"clients +1\n +tcp ", text)
    assert json.loads(daemon.run("status", "--json").stdout)["ports"] == daemon.ports


def test_every_metric_has_a_sample_and_is_documented(serve, tmp_path):
    daemon = serve(None, "--record", tmp_path / "run.abrec")
    renderer = daemon.stream()
    with greta.Pusher(daemon.ports["agent.bap"]) as pusher:
        push_frames(pusher, 100)
    renderer.next(stream.EVENT, state="started")
    daemon.osc(port="agent.face").send("/avatar/parameters/v2/JawOpen", 1.0)
    renderer.next(stream.EVENT, subject="face")
    metrics = daemon.get("/metrics").decode()
    assert 'animblend_greta_frames_total{character="agent"} 5\n' in metrics
    declared = set(re.findall(r"^# TYPE animblend_(\w+)", metrics, re.M))
    assert set(re.findall(r"^animblend_(\w+)", metrics, re.M)) == declared
    manual = (ROOT / "docs/monitoring.md").read_text(encoding="utf-8")
    assert declared <= set(re.findall(r"`(\w+)`", manual))
