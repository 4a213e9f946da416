"""GRETA's frames and audio on their way in, pushed and pulled."""

import contextlib
import json
import signal
import socket
import struct
import subprocess

import pytest

import greta
from greta import BAP, FAP, LEFT_ELBOW, Pusher
from harness import HOST, ROOT, TIMEOUT, configuration, wait_until

GESTURE = greta.frames_message(BAP, "wave_1", 4000, [(101 + i, {LEFT_ELBOW: i}) for i in range(5)])
JARS = "/usr/share/java/thrift.jar:/usr/share/java/slf4j-api.jar"


def counters(daemon, stream):
    return daemon.status()["greta"][0][stream]


def test_every_push_recording_is_answered_and_counted(serve, data):
    paths = sorted(data.glob("recordings/push-*.abrec"))
    assert len(paths) == 8
    daemon = serve()
    expected = dict.fromkeys(greta.STREAMS, 0)
    for path in paths:
        summary = json.loads(path.with_suffix(".json").read_text())
        records = greta.read_recording(path)
        for name, channel in greta.STREAMS.items():
            calls = [record.data for record in records if record.channel == channel]
            with Pusher(daemon.ports[f"agent.{name}"]) as pusher:
                assert all(pusher.call(call).kind == greta.REPLY for call in calls)
            expected[name] += summary["records_by_kind"].get(f"{name} greta send call", 0)
    assert {name: counters(daemon, name)["messages"] for name in expected} == expected


@pytest.mark.toolchain
def test_java_sends_1500_frames_within_gretas_timeout(daemon, tmp_path):
    generator = "java:generated_annotations=suppress"
    subprocess.run(["thrift", "--gen", generator, "-out", tmp_path, ROOT / "thrift/greta.thrift"],
                   check=True)
    sources = [*tmp_path.rglob("*.java"), ROOT / "tests/e2e/SendFrames.java"]
    subprocess.run(["javac", "-nowarn", "-cp", JARS, "-d", tmp_path, *sources], check=True)
    result = subprocess.run(
        ["java", "-cp", f"{JARS}:{tmp_path}", "SendFrames", str(daemon.ports["agent.bap"]),
         "1500", "1000"], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    print(result.stdout)
    assert result.stdout.startswith("true")
    assert counters(daemon, "bap")["frames"] == 1500


def test_replies_echo_the_call_and_survive_an_unknown_method(daemon):
    with Pusher(daemon.ports["agent.fap"]) as pusher:
        last_id = greta.field(greta.STRING, 1, greta.string("x"))
        unknown = pusher.call(greta.envelope("update", fields=last_id))
        assert (unknown.kind, unknown.fields[2]) == (greta.EXCEPTION, 1)
        assert pusher.call(greta.envelope("isStarted", sequence=77)) == ("isStarted", 2, 77, {0: 1})


def test_a_call_may_come_a_byte_at_a_time_or_with_the_next(daemon):
    call = greta.send_call(greta.frames_message(FAP, "a_1", 0, [(1, {3: 5})]))
    with Pusher(daemon.ports["agent.fap"]) as pusher:
        for byte in call[:-1]:
            pusher.socket.sendall(bytes([byte]))
        assert pusher.call(call[-1:] + greta.HEARTBEAT).method == "send"
        assert pusher.call(b"").method == "isStarted"
    assert counters(daemon, "fap")["frames"] == 1


def test_bad_input_costs_only_its_connection(daemon):
    send = greta.envelope("send")[:-1] + greta.field(greta.STRUCT, 1, b"")
    bad = [
        b"GET / HTTP/1.1\r\n\r\n",
        greta.send_call(GESTURE)[:1000],
        send + greta.field(greta.STRING, 6, struct.pack(">i", 2**31 - 1)),
        send + greta.field(greta.LIST, 4, struct.pack(">bi", greta.STRUCT, 10**7)),
        send + greta.field(greta.STRUCT, 99, b"") * 100,
        greta.envelope("send", greta.REPLY),
    ]
    with Pusher(daemon.ports["agent.bap"]) as good:
        for data in bad:
            with socket.create_connection((HOST, daemon.ports["agent.bap"]), TIMEOUT) as peer:
                peer.sendall(data)
                peer.shutdown(socket.SHUT_WR)
                assert peer.recv(1) == b""
            good.send(GESTURE)
    assert counters(daemon, "bap")["errors"] == len(bad)
    assert daemon.log().count("agent's bap port") == 1


def test_idle_connections_make_way_and_never_oust_greta(daemon):
    port = daemon.ports["agent.bap"]
    with Pusher(port) as first, contextlib.ExitStack() as stack:
        first.send(GESTURE)
        idle = [stack.enter_context(Pusher(port)) for _ in range(40)]
        stack.enter_context(Pusher(port)).send(GESTURE)
        first.send(GESTURE)
        assert idle[0].socket.recv(1) == b""


def test_swapped_ports_are_named(daemon):
    with Pusher(daemon.ports["agent.fap"]) as pusher:
        pusher.send(GESTURE)
    assert "GRETA sends BAPFrames here" in daemon.log()
    assert counters(daemon, "fap")["frames"] == 0


def test_a_greta_that_loses_its_heartbeat_is_lost(daemon):
    events = daemon.subscribe()
    with Pusher(daemon.ports["agent.fap"]) as pusher:
        for _ in range(3):
            pusher.call(greta.HEARTBEAT)
        events.wait_for_event(name="source", state="lost")
        events.events.clear()
        pusher.call(greta.HEARTBEAT)
        events.wait_for_event(name="source", state="connected")


def test_a_port_in_use_is_named(daemon, animblend, tmp_path):
    port = daemon.ports["agent.bap"]
    path = tmp_path / "second.xml"
    path.write_text(configuration(
        f'<character name="b"><greta fap="0" bap="{port}" audio="0" command="off"/></character>'))
    result = animblend("serve", "--config", path)
    assert result.returncode == 1
    assert str(port) in result.stderr and "b's bap" in result.stderr


def test_reload_keeps_connections_and_moves_ports(daemon):
    old = daemon.config.read_text()
    fap, bap = daemon.ports["agent.fap"], daemon.ports["agent.bap"]
    with Pusher(bap) as pusher:
        pusher.send(GESTURE)
        daemon.config.write_text(old.replace("<character", '<character name="x"/><character'))
        daemon.ok("/reload")
        pusher.send(GESTURE)
        daemon.config.write_text(old.replace('fap="0" bap="0"', f'fap="{bap}" bap="{bap}"'))
        assert str(bap) in daemon.osc().error("/reload")
        pusher.send(GESTURE)
    agent = next(each for each in daemon.status()["characters"] if each["name"] == "agent")
    assert agent["greta"]["frames"] == 15
    daemon.config.write_text(
        old.replace('fap="0" bap="0"', f'fap="off" bap="{fap}"').replace('"agent"', '"renamed"'))
    daemon.process.send_signal(signal.SIGHUP)
    wait_until(lambda: daemon.status()["greta"][0]["character"] == "renamed")
    with Pusher(fap) as pusher:
        pusher.send(GESTURE)
    assert counters(daemon, "bap")["frames"] == 5


def test_pull_mode_waits_for_greta_and_quotes_the_last_id(serve):
    with greta.PullPort(listen=False) as body:
        daemon = serve('<character name="agent"><greta mode="pull" fap="off" audio="off" '
                       f'command="off" bap="{body.port}"/></character>')
        events = daemon.subscribe()
        for clock in (4000, 4040):
            window = [(number, {LEFT_ELBOW: number}) for number in range(99, clock // 40 + 1)]
            body.messages.put(greta.frames_message(BAP, f"{clock / 1000}", clock, window))
        body.listen()
        events.wait_for_event(name="request", state="finished")
        assert body.last_ids[:4] == ["initMessage", "4.0", "4.04", "4.04"]
        body.drop_connections()
        events.wait_for_event(name="source", state="lost")
        wait_until(lambda: body.last_ids.count("initMessage") > 1)
