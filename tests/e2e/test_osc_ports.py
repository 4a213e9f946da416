"""Commands, answers and events, by every route."""

import json
import signal
import socket
import time

import pytest

import osc
import stream
from harness import wait_until

SPEED = "/character/agent/param/speed"
PLACE = "/character/agent/place"
JAW = "/avatar/parameters/v2/JawOpen"


def speed(daemon):
    return daemon.status()["characters"][0]["parameters"][0]["value"]


def jaw(daemon):
    lines = daemon.watch(0.05, "--character", "agent")
    rig, *frames = (line for line in lines if line["type"] in ("rig", "frame"))
    return frames[-1]["shapes"][rig["shapes"].index("jawOpen")] if frames else 0


@pytest.mark.parametrize("transport", ["udp", "tcp", "slip"])
def test_commands_are_answered_and_events_follow(daemon, transport):
    client = daemon.osc(transport)
    for tag, value in zip("ihfdTF", (2, 3, 0.5, 1.25, True, False)):
        assert client.call(SPEED, value, tags=tag) == ["/ok", SPEED]
    assert "agent" in client.error("/character/agnet/stop")
    assert client.error("/character/*/stop")

    client.ok("/subscribe")
    client.ok("/subscribe")
    client.ok("/character/agent/walk", 0, 5)
    client.ok(PLACE, 0, 0, 0)
    event = client.wait_for_event(name="walk", character="agent", state="interrupted")
    assert 0 < event.time <= daemon.status()["time"] + 0.1
    client.ok("/unsubscribe")
    client.ok("/character/agent/walk", 0, 5)
    client.ok(PLACE, 0, 0, 0)
    daemon.stream().next(stream.TICK)
    client.ok(SPEED, 0)
    assert client.events == [event]


def test_a_bundle_takes_effect_in_one_tick(serve):
    daemon = serve('<character name="a"/><character name="b"/>', root='rate="240"')
    renderer, client = daemon.stream(), daemon.osc("tcp")
    padding = [osc.message("/character/a/param/speed", 0)] * 50
    for x in range(1, 31):
        client.send_packet(osc.bundle(
            osc.message("/character/a/place", x, 0, 0), *padding,
            osc.bundle(osc.message("/character/b/place", x, 0, 0))))
    while True:
        a, b = (each for each in renderer.until(stream.TICK) if each.type == stream.FRAME)
        assert a.x == b.x
        if a.x == 30:
            break


def test_a_dated_bundle_waits_for_its_time(daemon):
    client = daemon.osc()
    due = time.time() + 0.3
    client.send_packet(osc.bundle(osc.message(SPEED, 1), at=due))
    assert client.answer() == ["/ok", SPEED]
    assert time.time() >= due - 0.01

    client.send_packet(osc.bundle(osc.message(SPEED, 2), at=time.time() + 3600))
    assert "limit is 60 s" in client.answer()[2]


def test_waiting_bundles_are_bounded(daemon):
    client = daemon.osc("tcp")
    for _ in range(1025):
        client.send_packet(osc.bundle(osc.message(SPEED, 1), at=time.time() + 55))
    assert "limit is 1024" in client.answer()[2]
    counts = daemon.status()["osc"]
    assert (counts["future_bundles"], counts["future_bundles_dropped"]) == (1024, 1)
    assert speed(daemon) == 0


def test_no_command_is_lost_over_tcp(daemon):
    client = daemon.osc("tcp")
    client.socket.sendall(b"".join(
        osc.length_prefixed(osc.message(f"/object/o{i % 10}", i, 0, 0)) for i in range(5000)))
    client.socket.shutdown(socket.SHUT_WR)
    assert [client.answer() for _ in range(5000)] == [
        ["/ok", f"/object/o{i % 10}"] for i in range(5000)]
    with pytest.raises(EOFError):
        client.answer()


@pytest.mark.parametrize("transport", ["tcp", "slip"])
def test_a_large_document_fits_up_to_the_limit(daemon, transport):
    client = daemon.osc(transport)
    broken = "<bml>\n<!--" + "x" * 1_000_000 + "-->\n<gesture></bml>"
    assert ":3: " in client.error("/character/agent/fml", broken.encode())
    client.socket.sendall(b"/" * (2**20 + 1) if transport == "slip" else b"\0\x10\0\1")
    assert "limit of 1 MiB" in client.answer()[2]


def test_an_error_is_not_answered(daemon):
    client = daemon.osc()
    client.send("/error", "/ok", "unknown address")
    assert client.call(SPEED, 1) == ["/ok", SPEED]


def test_status_fits_a_datagram(daemon):
    for i in range(80):
        daemon.ok("/spawn", f"copy{i}", "agent")
    whole, cut = (json.loads(daemon.osc(route).call("/status")[1]) for route in ("tcp", "udp"))
    assert "truncated" not in whole and cut["truncated"]
    assert whole["character_count"] == cut["character_count"] == 81
    assert 0 < len(cut["characters"]) < len(whole["characters"])


def test_status_fits_a_datagram_whatever_makes_it_long(serve):
    names = [f"{i:0>250}" for i in range(300)]
    daemon = serve("".join(f'<character name="{n}"><face port="0"/></character>' for n in names))
    status = json.loads(daemon.osc().call("/status")[1])
    assert status["truncated"] and status["character_count"] == 300


def test_subscribers_are_bounded_and_forgotten(daemon):
    leaver = daemon.subscribe()
    for _ in range(260):
        daemon.osc().ok("/subscribe")
    counts = daemon.status()["osc"]
    assert (counts["subscribers"], counts["subscribers_dropped"]) == (256, 5)
    leaver.close()
    wait_until(lambda: daemon.status()["osc"]["subscribers"] == 255)


@pytest.mark.parametrize("port", ["osc", "agent.face"])
def test_face_tracking_moves_the_face_and_is_not_answered(daemon, port):
    client = daemon.osc(port=port)
    client.send_packet(osc.bundle(osc.message(JAW, 0.75), osc.message("/avatar/parameters/X", 1)))
    wait_until(lambda: abs(jaw(daemon) - 0.75) < 0.01)
    client.socket.setblocking(False)
    with pytest.raises(BlockingIOError):
        client.answer()


def test_a_face_port_runs_no_commands(daemon):
    daemon.osc(port="agent.face").send(SPEED, 1)
    wait_until(lambda: daemon.status()["characters"][0].get("face", {}).get("unknown") == 1)
    assert speed(daemon) == 0


def test_the_face_app_is_asked_for_everything(serve):
    with socket.socket(type=socket.SOCK_DGRAM) as app:
        app.bind(("127.0.0.1", 0))
        app.settimeout(osc.TIMEOUT)
        face = f'<face port="0" force="on" app-port="{app.getsockname()[1]}"/>'
        serve(f'<character name="agent">{face}</character>')
        assert osc.decode(app.recv(256)) == ["/vrcft/settings/forceRelevant", True]


def test_send_prints_the_answer(daemon):
    placed = daemon.run("send", PLACE, "-1.5", "0", "-2e0")
    assert (placed.returncode, placed.stdout) == (0, f"/ok {PLACE}\n")
    assert daemon.status()["characters"][0]["position"] == [-1.5, 0, -2]

    assert daemon.run("send", "/spawn", "007", "agent").returncode == 0
    assert daemon.status()["characters"][1]["name"] == "007"

    refused = daemon.run("send", "/character/agent/layer/action/play", "wav")
    assert refused.returncode == 1 and "/error" in refused.stdout and "wave" in refused.stdout
    assert daemon.run("send", "no-slash").returncode == 2

    assert daemon.run("send", JAW, "1").returncode == 0
    wait_until(lambda: jaw(daemon) > 0.9)


def test_send_says_when_there_is_no_daemon(daemon, animblend):
    picked = animblend("send", "--config", daemon.config, "/status")
    assert picked.returncode == 1 and "give --port" in picked.stderr
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = animblend("send", "--port", closed.getsockname()[1], "/status")
    assert result.returncode == 1 and "no daemon at 127.0.0.1:" in result.stderr


def test_datagrams_that_the_kernel_drops_are_counted(daemon):
    client, packet = daemon.osc(), osc.message("/error", "x" * 60_000)
    daemon.process.send_signal(signal.SIGSTOP)
    for _ in range(300):
        client.send_packet(packet)
    daemon.process.send_signal(signal.SIGCONT)
    counts = wait_until(
        lambda: (each := daemon.status()["osc"])["packets"] + each["datagrams_dropped"] == 300
        and each)
    assert counts["datagrams_dropped"] > 0


def test_answers_to_one_address_keep_their_order(daemon):
    client = daemon.osc("tcp")
    client.send_packet(osc.bundle(
        osc.message("/reload"), osc.message("/reload", "now"), osc.message(SPEED, 1)))
    assert [client.answer()[:2] for _ in range(3)] == [
        ["/ok", SPEED], ["/ok", "/reload"], ["/error", "/reload"]]
