"""What renderers are sent, however they connect and however slowly they read."""

import contextlib
import socket

import pytest

import greta
import osc
import stream
from harness import AGENT, PROGRAM, wait_until
from stream import ANSWER, AUDIO, CHARACTER, EVENT, FRAME, HELLO, QUANTISED_FRAME, REMOVED, TICK

TRANSPORTS = ["tcp", "websocket"]
PAIR = '<character name="a"/><character name="b"/>'


def types(messages):
    return [message.type for message in messages]


def spawn(daemon, count):
    client = daemon.osc("tcp")
    client.send_packet(osc.bundle(*(osc.message("/spawn", f"n{i}", "agent") for i in range(count))))
    assert [client.answer()[0] for _ in range(count)] == ["/ok"] * count


@pytest.fixture
def speak():
    """speak(daemon, seconds) sends speech from a GRETA that then stays."""
    with contextlib.ExitStack() as pushers:
        def send(daemon, seconds):
            pusher = pushers.enter_context(greta.Pusher(daemon.ports["agent.audio"]))
            pusher.send(greta.audio_message("hello", 100, seconds))
        yield send


def pieces_of_speech(client):
    pieces = [client.next(AUDIO)]
    while pieces[-1].first + len(pieces[-1].data) // 2 < pieces[-1].total:
        pieces.append(client.next(AUDIO))
    return pieces


def test_every_transport_gets_the_same_bytes(serve, tmp_path):
    daemon = serve('<stream port="0" socket="s"/>' + PAIR)
    unix = stream.Client(str(tmp_path / "s"), "unix")
    clients = [daemon.stream(), daemon.stream("websocket"), unix]
    greetings = [client.until(TICK) for client in clients]
    for greeting in greetings:
        assert types(greeting) == [HELLO, CHARACTER, CHARACTER, FRAME, FRAME, TICK]
        assert greeting[:3] == greetings[0][:3]
    assert greetings[0][0].web_port == daemon.ports["web"]

    def next_frame(client, tick):
        while (frame := client.next(FRAME)).tick < tick:
            pass
        return frame
    frames = [client.next(FRAME) for client in clients]
    while len({frame.tick for frame in frames}) > 1:
        tick = max(frame.tick for frame in frames) + 1
        frames = [next_frame(client, tick) for client in clients]
    assert frames[0] == frames[1] == frames[2]
    unix.close()
    assert daemon.stop() == 0 and not (tmp_path / "s").exists()


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_a_client_narrows_and_commands(serve, transport):
    daemon = serve(PAIR)
    client = daemon.stream(transport)
    a, b = client.next(CHARACTER), client.next(CHARACTER)
    client.subscribe(["b", "later"], stream.QUANTISED, rate=20)
    assert client.next(REMOVED).id == a.id
    ticks = [client.until(TICK) for _ in range(4)]
    for *frames, _ in ticks:
        assert [(frame.type, frame.id) for frame in frames] == [(QUANTISED_FRAME, b.id)]
    assert len({tick[-1].tick // 3 for tick in ticks}) == 4

    client.send(stream.message(999, b"unknown"))
    client.send(stream.command(osc.message("/spawn", "later", "a"), token=77))
    later = client.next(CHARACTER, name="later")
    assert osc.decode(client.next(ANSWER, token=77).packet) == ["/ok", "/spawn"]
    assert client.call("/remove", "a")[0] == "/ok"
    assert [frame.id for frame in client.until(TICK)[:-1]] == [b.id, later.id]

    client.subscribe(flags=stream.NO_FRAMES)
    assert client.call("/character/b/walk", 0, 5)[0] == "/ok"
    daemon.ok("/character/b/place", 0, 0, 0)
    messages = client.until(EVENT, id=b.id, name="walk", state="interrupted") + client.until(TICK)
    assert set(types(messages)) == {EVENT, TICK}


def test_a_client_that_stops_sending_is_still_served(daemon):
    client = daemon.stream()
    client.socket.shutdown(socket.SHUT_WR)
    assert len({client.next(TICK).tick for _ in range(10)}) == 10
    client.close()
    wait_until(lambda: daemon.status()["clients"] == [])


def test_websocket_fragments_pings_and_closing(daemon):
    client = daemon.stream("websocket")
    command = stream.command(osc.message("/character/agent/stop"), token=5)
    client.socket.sendall(
        stream.websocket_frame(command[:5], final=False)
        + stream.websocket_frame(b"hi", stream.PING)
        + stream.websocket_frame(command[5:], opcode=0))
    assert osc.decode(client.next(ANSWER, token=5).packet)[0] == "/ok"
    client.socket.sendall(stream.websocket_frame(b"", stream.CLOSE))
    client.drain()
    assert client.controls == [(stream.PONG, b"hi"), (stream.CLOSE, b"\x03\xe8")]


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_a_tick_larger_than_any_buffer_arrives_whole(serve, transport):
    daemon = serve(root='rate="5"')
    spawn(daemon, 3000)
    client = daemon.stream(transport)
    client.next(TICK)
    *frames, tick = client.until(TICK)
    assert len({frame.id for frame in frames if frame.tick == tick.tick}) == 3001


def test_a_late_renderer_joins_mid_sentence(daemon, speak):
    early, deaf = daemon.stream(), daemon.stream()
    deaf.subscribe(flags=stream.NO_AUDIO)
    deaf.call("/character/agent/stop")
    early.next(TICK)
    speak(daemon, 50)
    pieces = pieces_of_speech(early)
    assert pieces[0].first == 0 and b"".join(p.data for p in pieces) == b"\x10\0" * 800000

    while (before := early.next(TICK).time) < pieces[0].start + 300_000:
        pass
    late = daemon.stream("websocket")
    rest = pieces_of_speech(late)
    joined = rest[0].start + rest[0].first / 16000 * 1e6
    assert rest[0].start == pieces[0].start and before - 100 <= joined <= late.next(TICK).time
    assert sum(len(piece.data) for piece in rest) == 2 * (800000 - rest[0].first)

    daemon.ok("/character/agent/stop")
    assert late.next(stream.AUDIO_CANCEL).request == pieces[0].request
    assert AUDIO not in types(deaf.until(EVENT, state="interrupted"))
    after = daemon.stream()
    assert AUDIO not in types(after.until(TICK) + after.until(TICK))


@pytest.mark.memory
@pytest.mark.parametrize("transport", TRANSPORTS)
def test_a_stalled_renderer_costs_nothing_and_resumes_at_the_present(serve, speak, transport):
    daemon = serve(AGENT, root='rate="120"', env={"ASAN_OPTIONS": "quarantine_size_mb=0"})
    spawn(daemon, 50)
    stalled = daemon.stream(transport, receive_buffer=65536)
    other = daemon.stream(receive_buffer=4 << 20)
    other.subscribe(["agent"], stream.NO_AUDIO)
    wait_until(lambda: daemon.status()["clients"][0]["ticks_skipped"] > 0)
    other.call("/character/agent/stop")
    before, memory = daemon.status(), daemon.proc_status("VmRSS")

    speak(daemon, 0.2)
    other.next(EVENT, name="request", state="finished")
    present = [other.next(TICK) for _ in range(100)][-1]
    after = daemon.status()
    assert daemon.proc_status("VmRSS") - memory < 3000  # the frames came to over 10,000 KiB
    assert after["clients"][0]["backlog_bytes"] < 100_000
    sent = after["clients"][1]["ticks_sent"] - before["clients"][1]["ticks_sent"]
    assert sent == after["ticks"]["count"] - before["ticks"]["count"]

    stale = stalled.until(TICK)
    while stale[-1].tick < present.tick:
        stale += stalled.until(TICK)
    assert types(stale).count(TICK) <= 10
    assert [m.state for m in stale if m.type == EVENT and m.name == "request"][-1] == "finished"
    assert AUDIO not in types(stale)


@pytest.mark.memory
def test_streaming_allocates_nothing(serve, tmp_path):
    counter = tmp_path / "allocations"
    counter.write_bytes(bytes(8))
    daemon = serve(PAIR, env={
        "LD_PRELOAD": str(PROGRAM.parent / "tests/libcount_allocations.so"),
        "ALLOCATION_COUNTER": str(counter), "G_SLICE": "always-malloc",
        "ASAN_OPTIONS": "verify_asan_link_order=0"})
    clients = [daemon.stream(each, receive_buffer=4 << 20) for each in ("tcp", "tcp", "websocket")]
    clients[1].subscribe(["b"], stream.QUANTISED)
    for client in clients:
        client.call("/character/b/param/speed", 1.3)

    def count_after(ticks):
        for client in clients * ticks:
            client.next(TICK)
        return int.from_bytes(counter.read_bytes(), "little")
    assert 0 < count_after(20) == count_after(30)


def test_a_client_that_leaves_too_much_unread_is_dropped(daemon):
    greedy = daemon.stream(receive_buffer=4096)
    greedy.send(stream.command(osc.bundle(*[osc.message("/status")] * 8000)))
    wait_until(lambda: "limit of 16 MiB" in daemon.log())
    wait_until(lambda: daemon.status()["clients"] == [])
    assert daemon.stream().next(FRAME)


def test_the_client_past_the_limit_is_told_why(serve):
    daemon = serve(root='rate="2"')
    clients = [daemon.stream("websocket")] + [daemon.stream() for _ in range(255)]
    assert "limit is 256" in osc.decode(daemon.stream().drain()[-1].packet)[2]
    with pytest.raises(AssertionError, match="503"):
        daemon.stream("websocket")
    clients[0].close()
    wait_until(lambda: daemon.status()["stream"]["clients"] == 255)
    assert daemon.stream().next(FRAME)


def test_websockets_are_told_that_the_daemon_is_going(daemon):
    client = daemon.stream("websocket")
    client.next(stream.TICK)
    daemon.process.terminate()
    client.drain()
    assert client.controls == [(stream.CLOSE, (1001).to_bytes(2, "big"))]
    daemon.process.wait(stream.TIMEOUT)
