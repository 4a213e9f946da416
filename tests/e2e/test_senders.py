"""The habits of programs that send OSC: control surfaces, patchers and small libraries."""

import json
import socket

import pytest

import osc
from harness import AGENT, HOST, wait_until

STOP = "/character/agent/stop"
LOOK = "/character/agent/look"


def interrupt_a_walk(client):
    client.send("/character/agent/walk", 0, 5)
    client.send("/character/agent/place", 0, 0, 0)


@pytest.fixture
def listener():
    """A second UDP port of the sender's host."""
    with socket.socket(type=socket.SOCK_DGRAM) as port:
        port.bind((HOST, 0))
        port.settimeout(osc.TIMEOUT)
        yield port


def hear(listener, address):
    while (values := osc.decode(listener.recv(4096)))[0] != address:
        pass
    return values


@pytest.mark.parametrize("tag", "NI")
def test_a_lone_nil_or_impulse_is_no_argument(daemon, tag):
    client = daemon.osc()
    for address in (STOP, LOOK, "/subscribe"):
        assert client.call(address, None, tags=tag) == ["/ok", address]
    assert client.call(LOOK, 1, None, 1, tags=f"i{tag}i")[0] == "/error"


@pytest.mark.parametrize("press, release", [(1.0, 0.0), (1, 0), (True, False)])
def test_a_button_acts_once_when_it_is_pressed(daemon, press, release):
    client = daemon.osc()
    for address, value, reloads in (("/reload", press, 1), ("/reload", release, 1)):
        client.ok(address, value)
        assert daemon.status()["reload"]["count"] == reloads
    for address, value, subscribers in (("/subscribe", release, 0), ("/subscribe", press, 1),
                                        ("/unsubscribe", release, 1), ("/unsubscribe", press, 0)):
        client.ok(address, value)
        wait_until(lambda: daemon.status()["osc"]["subscribers"] == subscribers)
    client.ok(LOOK, 1, 1, 1)
    client.ok(LOOK, release)
    assert daemon.status()["characters"][0]["looking"]
    client.ok(LOOK, press)
    assert not daemon.status()["characters"][0]["looking"]
    assert client.call("/status", press)[0] == "/status"
    assert "expected" in client.error(LOOK, 2.0)


def test_answers_and_events_go_to_a_reply_port(daemon, listener):
    client, port = daemon.osc(), listener.getsockname()[1]
    client.send("/subscribe", port)
    assert hear(listener, "/ok") == ["/ok", "/subscribe"]
    interrupt_a_walk(client)
    assert hear(listener, "/ok") == ["/ok", "/character/agent/walk"]
    assert hear(listener, "/event/walk")[3] == "interrupted"
    daemon.osc().ok(STOP)

    client.send("/unsubscribe")
    wait_until(lambda: hear(listener, "/ok")[1] == "/unsubscribe")
    client.ok(STOP)
    assert client.events == [] and daemon.status()["osc"]["subscribers"] == 0
    assert "port" in client.error("/subscribe", 65536) and client.error("/subscribe", 9000.5)


def test_a_port_outlasts_the_programs_that_subscribed_it(daemon, listener):
    port = listener.getsockname()[1]
    for _ in range(2):
        assert daemon.run("send", "/subscribe", port).returncode == 0
    interrupt_a_walk(daemon.osc())
    assert hear(listener, "/event/walk")[3] == "interrupted"
    assert daemon.status()["osc"]["subscribers"] == 1
    daemon.ok("/unsubscribe", port)
    assert daemon.status()["osc"]["subscribers"] == 0


def test_events_can_be_had_in_the_required_types(daemon, listener):
    listener.sendto(osc.message("/subscribe/float"), (HOST, daemon.ports["osc"]))
    hear(listener, "/ok")
    usual = daemon.subscribe()
    interrupt_a_walk(daemon.osc())
    packet = listener.recv(4096)
    assert b",ssssf\0" in packet
    assert osc.decode(packet)[5] == pytest.approx(usual.wait_for_event(name="walk").time)


def test_one_characters_status_fits_a_small_buffer(serve):
    daemon = serve(AGENT + '<character name="visitor" x="1"/>')
    client = daemon.osc()
    client.send("/status", "visitor")
    address, text = osc.decode(client.socket.recv(4096))
    assert address == "/status"
    assert json.loads(text)["characters"] == daemon.status()["characters"][1:]
    assert "visiter" in client.error("/status", "visiter")


@pytest.mark.parametrize("tags, payload", [("r", b"rgba"), ("[ii]", bytes(8))])
def test_a_foreign_type_fails_only_its_own_message(daemon, tags, payload):
    client = daemon.osc()
    foreign = osc.message(LOOK, tags=tags) + payload
    client.send_packet(osc.bundle(foreign, osc.message(STOP)))
    refusal = client.answer()
    assert refusal[:2] == ["/error", LOOK] and f'type tag "{tags[0]}"' in refusal[2]
    assert client.answer() == ["/ok", STOP]


def test_localhost_may_mean_ipv6(daemon):
    with socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as client:
        client.settimeout(osc.TIMEOUT)
        client.sendto(osc.message(STOP), ("::1", daemon.ports["osc"]))
        assert osc.decode(client.recv(4096)) == ["/ok", STOP]
        daemon.ok("/reload")
        client.sendto(osc.message("/avatar/parameters/v2/JawOpen", 1.0),
                      ("::1", daemon.ports["agent.face"]))
        wait_until(lambda: daemon.status()["face_ports"][0]["packets"] == 1)
    assert daemon.run("send", "--host", "::1", STOP).returncode == 0
    for name, greeting in (("stream", b"ABLD"), ("web", b"200 OK")):
        with socket.create_connection(("::1", daemon.ports[name]), osc.TIMEOUT) as client:
            client.sendall(b"GET /status HTTP/1.0\r\n\r\n" if name == "web" else b"")
            assert greeting in client.recv(4096)


def test_a_subscriber_that_has_ended_makes_room_before_a_live_one(daemon):
    logger = daemon.osc()
    logger.ok("/subscribe")
    scripts = [daemon.osc() for _ in range(255)]
    for script in scripts:
        script.ok("/subscribe")
    newcomers = [daemon.osc(), daemon.osc()]
    scripts[-1].close()
    newcomers[0].ok("/subscribe")
    interrupt_a_walk(daemon.osc())
    logger.wait_for_event(name="walk")

    newcomers[1].ok("/subscribe")
    assert logger.answer() == [
        "/error", "/subscribe", "dropped; too many subscribers: the limit is 256"]
    assert "dropped the subscriber udp 127.0.0.1:" in daemon.log()
