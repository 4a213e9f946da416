"""Other users of the machine, and peers that vanish."""

import contextlib
import ctypes
import os
import pathlib
import pwd
import socket
import struct
import subprocess
import time

import pytest

import greta
import osc
import stream
from harness import AGENT, HOST, PROGRAM, TIMEOUT, configuration, wait_until

STOP = "/character/agent/stop"
ADVICE = '<allow user="nobody"/>'
NOBODY = pwd.getpwnam("nobody")
SO_ATTACH_FILTER = 26

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")


@contextlib.contextmanager
def as_nobody():
    """Sockets that are made inside belong to that user."""
    os.seteuid(NOBODY.pw_uid)
    try:
        yield
    finally:
        os.seteuid(0)


def http_as_nobody(daemon, request):
    with as_nobody(), socket.create_connection((HOST, daemon.ports["web"]), TIMEOUT) as client:
        client.sendall(request)
        return client.makefile("rb").read()


@as_root
def test_another_user_is_refused_on_every_port_and_told_why(daemon):
    with as_nobody():
        udp, tcp, face = daemon.osc(), daemon.osc("tcp"), daemon.osc(port="agent.face")
        renderer = daemon.stream()
    assert ADVICE in udp.error("/character/agent/fml", "/etc/hostname")
    assert ADVICE in tcp.call("/spawn", "guest", "agent")[2]
    assert ADVICE in osc.decode(renderer.next(stream.ANSWER).packet)[2]
    with pytest.raises(EOFError):
        renderer.next(stream.CHARACTER)
    response = http_as_nobody(daemon, b"GET /avatars/agent/mannequin.glb HTTP/1.0\r\n\r\n")
    assert response.startswith(b"HTTP/1.1 403") and ADVICE.encode() in response
    face.send("/avatar/parameters/v2/JawOpen", 1.0)

    status = wait_until(lambda: (each := daemon.status())["peers_refused"] == 5 and each)
    assert status["osc"]["packets"] == status["face_ports"][0]["packets"] == 0
    assert "refused the user nobody" in daemon.log()
    assert daemon.osc().call(STOP) == ["/ok", STOP]


@as_root
def test_another_user_cannot_stand_in_for_greta(daemon):
    frames = greta.frames_message(greta.BAP, "bend_1", 0, [(0, {greta.LEFT_ELBOW: 50000})])
    with pytest.raises((OSError, EOFError)), as_nobody():
        with greta.Pusher(daemon.ports["agent.bap"]) as pusher:
            pusher.send(frames)
    assert daemon.status()["greta"][0]["bap"]["messages"] == 0


@as_root
def test_events_do_not_go_to_another_users_port(daemon):
    with as_nobody(), socket.socket(type=socket.SOCK_DGRAM) as theirs:
        theirs.bind((HOST, 0))
        port = theirs.getsockname()[1]
        theirs.setblocking(False)
        os.seteuid(0)
        ours = daemon.subscribe()
        ours.ok("/subscribe", port)
        ours.ok("/character/agent/walk", 0, 0.1)
        ours.wait_for_event(name="walk")
        ours.ok(STOP)
        with pytest.raises(BlockingIOError):
            theirs.recv(4096)


@as_root
def test_a_named_user_is_served_until_a_reload_drops_the_name(serve):
    daemon = serve(ADVICE + AGENT)
    with as_nobody():
        udp, tcp = daemon.osc(), daemon.osc("tcp")
    udp.ok(STOP)
    tcp.ok("/subscribe")
    assert b"200 OK" in http_as_nobody(daemon, b"GET /status HTTP/1.0\r\n\r\n")

    daemon.config.write_text(configuration(), encoding="utf-8")
    daemon.ok("/reload")
    assert ADVICE in tcp.answer()[2]
    with pytest.raises(EOFError):
        tcp.answer()


@as_root
def test_a_member_of_the_daemons_group_is_served(serve):
    daemon = serve(prefix=("setpriv", "--clear-groups", f"--regid={NOBODY.pw_gid}"))
    with as_nobody():
        client = daemon.osc("tcp")
    client.ok(STOP)


def test_a_misspelt_user_is_named(animblend, tmp_path):
    (tmp_path / "c.xml").write_text(configuration('<allow user="nobdy"/>' + AGENT))
    result = animblend("check", tmp_path / "c.xml")
    assert result.returncode == 1 and 'c.xml:2: user "nobdy"' in result.stdout + result.stderr


def vanish(connection):
    """Has the kernel drop all that comes for it, as a pulled cable would."""
    drop_all = ctypes.create_string_buffer(struct.pack("HBBI", 0x06, 0, 0, 0))
    connection.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER,
                          struct.pack("HP", 1, ctypes.addressof(drop_all)))


def test_vanished_peers_are_dropped_but_not_a_paused_one(serve):
    daemon = serve(root='peer-timeout="1" rate="240"')
    paused = daemon.stream()
    wait_until(lambda: daemon.status()["stream"]["ticks_skipped"] > 0)
    gone = [daemon.stream(), daemon.stream("websocket"), daemon.subscribe()]
    for client in gone:
        client.call(STOP)
        vanish(client.socket)
    daemon.ok("/character/agent/walk", 0, 0.1)

    wait_until(lambda: (status := daemon.status())["stream"]["clients"] == 1
               and status["osc"]["subscribers"] == 0)
    assert "has been silent for 1 s" in daemon.log()
    time.sleep(1)
    assert paused.call(STOP) == ["/ok", STOP]


def has_keepalive(port):
    """Whether the connection to that port has its keepalive timer running, due within 30 s."""
    rows = (line.split() for line in pathlib.Path("/proc/net/tcp").read_text().splitlines())
    timers = [row[5].split(":") for row in rows if row[2].endswith(f":{port:04X}")]
    return any(kind == "02" and int(due, 16) < 30 * os.sysconf("SC_CLK_TCK")
               for kind, due in timers)


def test_watch_would_notice_a_vanished_daemon(daemon):
    command = [PROGRAM, "watch", "--port", str(daemon.ports["stream"])]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as watch:
        try:
            wait_until(lambda: has_keepalive(daemon.ports["stream"]))
        finally:
            watch.terminate()
