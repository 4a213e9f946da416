"""Bad input on any of the daemon's ports costs only the connection that brought it."""

import contextlib
import random
import socket
import struct
import threading

import pytest

import greta
import osc
import stream
from harness import HOST, PROGRAM, TIMEOUT, wait_until

STOP = osc.message("/character/agent/stop")
FRAMES = greta.frames_message(greta.BAP, "x_1", 4000, [(100, {greta.LEFT_ELBOW: 1})])
HTTP = b"GET /status HTTP/1.1\r\nHost: localhost\r\n\r\n"
TWO_GIB = [struct.pack(form, size) for form in "<I >I".split() for size in (2**31 - 1, 2**31)]

# AddressSanitizer reserves terabytes, so it has to enforce the cap itself.
IS_SANITIZED = b"__asan_init" in PROGRAM.read_bytes()
MEMORY_CAP = (
    {"env": {"ASAN_OPTIONS": "max_allocation_size_mb=256:hard_rss_limit_mb=1000"}} if IS_SANITIZED
    else {"prefix": ["prlimit", f"--data={512 << 20}"]}
)


def bad_inputs():
    generator = random.Random(1)
    wellformed = [osc.length_prefixed(STOP), osc.slip(STOP), osc.bundle(STOP), HTTP,
                  stream.command(STOP), greta.send_call(FRAMES)]
    prefixes = [b"", b"\x80\1\0\1", b"/a\0\0,b\0\0", b"#bundle\0" + bytes(8)]
    return [
        b"", HTTP, bytes(4096),
        b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2147483648\r\n\r\nxx",
        *(generator.randbytes(size) for size in (1, 7, 100, 60000)),
        *(whole[:generator.randrange(1, len(whole))] for whole in wellformed for _ in range(3)),
        *(prefix + length + bytes(64) for prefix in prefixes for length in TWO_GIB),
    ]


def deliver(port, kind, data, repeats=1, tail=b""):
    with socket.socket(type=kind) as peer, contextlib.suppress(ConnectionError):
        peer.settimeout(TIMEOUT)
        peer.connect((HOST, port))
        peer.sendall(data)
        for _ in range(repeats):
            peer.sendall(tail)


def assert_all_is_well(daemon, renderer):
    assert renderer.call("/character/agent/stop")[0] == "/ok" and renderer.next(stream.FRAME)
    for transport in ("udp", "tcp", "slip"):
        daemon.osc(transport).ok("/character/agent/stop")
    for transport in ("tcp", "websocket"):
        assert daemon.stream(transport).next(stream.FRAME)
    for name in ("fap", "bap", "audio"):
        with greta.Pusher(daemon.ports[f"agent.{name}"]) as pusher:
            assert pusher.call(greta.HEARTBEAT).fields == {0: True}
    daemon.osc(port="agent.face").send("/avatar/parameters/v2/JawOpen", 1.0)
    wait_until(lambda: daemon.status()["characters"][0].get("face", {}).get("used"))


@pytest.mark.memory
def test_every_port_survives(serve):
    daemon = serve(**MEMORY_CAP)
    renderer = daemon.stream()
    descriptors = renderer.next(stream.HELLO) and daemon.descriptors()
    for data in bad_inputs():
        for name, port in daemon.ports.items():
            if name != "agent.face":
                deliver(port, socket.SOCK_STREAM, data)
            if name in ("osc", "agent.face"):
                deliver(port, socket.SOCK_DGRAM, data, repeats=0)
        websocket = daemon.stream("websocket")
        websocket.socket.sendall(data)
        websocket.close()
    wait_until(lambda: daemon.descriptors() <= descriptors)
    assert_all_is_well(daemon, renderer)
    assert len(daemon.log().splitlines()) < 30


@pytest.mark.memory
@pytest.mark.parametrize("head, tail", [
    (b"GET /", b"x" * 2**20),
    (b"GET / HTTP/1.1\r\n", b"X: y\r\n" * 2**17),
    (b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2147483648\r\n\r\n", bytes(2**20)),
    (b"GET / HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n", b"1" * 2**20),
], ids=["path", "headers", "body", "chunk-size"])
def test_an_endless_http_request_takes_no_memory(serve, head, tail):
    daemon = serve(env={"ASAN_OPTIONS": "quarantine_size_mb=0"})
    before = daemon.status() and daemon.proc_status("VmHWM")
    deliver(daemon.ports["web"], socket.SOCK_STREAM, head, 64, tail)
    assert daemon.status() and daemon.proc_status("VmHWM") - before < 8000


def test_bad_stream_input_is_explained(daemon):
    client = daemon.stream()
    client.send(b"\0\0\0\x80\1\1\0\0")
    assert "2147483648" in osc.decode(client.next(stream.ANSWER).packet)[2]
    client.drain()

    client = daemon.stream("websocket")
    filler = stream.message(999, bytes(2**19 - 8))
    client.socket.sendall(stream.websocket_frame(filler, final=False)
                          + stream.websocket_frame(filler, opcode=0, final=False) * 3
                          + stream.websocket_frame(b"x", opcode=0))
    answers = [m for m in client.drain() if m.type == stream.ANSWER]
    assert "limit of 2 MiB" in osc.decode(answers[0].packet)[2]
    assert client.controls == [(stream.CLOSE, struct.pack(">H", 1009))]


@pytest.mark.parametrize("name", ["osc", "web"])
def test_silent_connections_lock_nobody_out(daemon, name):
    subscriber = daemon.subscribe()
    with contextlib.ExitStack() as held:
        address = HOST, daemon.ports[name]
        peers = [held.enter_context(socket.create_connection(address, TIMEOUT)) for _ in range(300)]
        assert peers[0].recv(1) == b""
        assert_all_is_well(daemon, daemon.stream())
        assert daemon.status()[name]["connections"] <= 256
    subscriber.ok("/unsubscribe")


def test_the_osc_connection_past_the_limit_is_told_why(daemon):
    for _ in range(256):
        daemon.osc("tcp").ok("/unsubscribe")
    assert "limit is 256" in daemon.osc("tcp").answer()[2]
    daemon.osc().ok("/character/agent/stop")


def test_a_bundle_of_mistakes_is_answered_briefly_and_still_runs(daemon):
    client = daemon.osc("tcp")
    client.send_packet(osc.bundle(*[osc.message("/statsu")] * 200, STOP))
    answers = [client.answer() for _ in range(201)]
    assert '"/status"' in answers[63][2] and "send it alone" in answers[64][2]
    assert answers[200][0] == "/ok"


def test_a_log_that_nobody_reads_stops_nothing(serve):
    daemon = serve(None, "--log-level", "info", prefix=["sh", "-c", 'exec "$@" 2>&1', "sh"])
    client = daemon.osc("tcp")
    for _ in range(100):
        client.error("/" + "x" * 4000)
    assert daemon.stream().next(stream.FRAME)


@pytest.mark.parametrize("port, transport", [("agent.face", "udp"), ("osc", "tcp")])
def test_a_face_flood_stops_neither_commands_nor_ticks(daemon, port, transport):
    flood = osc.bundle(*[osc.message("/avatar/parameters/v2/JawOpen", 0.5)] * 1000)
    tracker, done = daemon.osc(port=port), threading.Event()

    def send():
        while not done.is_set():
            tracker.send_packet(flood)
    sender = threading.Thread(target=send)
    sender.start()
    try:
        renderer, commands = daemon.stream(), daemon.osc(transport)
        for x in range(1, 20):
            commands.ok("/character/agent/place", x, 0, 0)
            renderer.next(stream.FRAME, x=x)
    finally:
        done.set()
        sender.join()
    assert daemon.status()["characters"][0]["face"]["used"] >= 1000
