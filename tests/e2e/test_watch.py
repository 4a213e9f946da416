"""`watch`, and through it the C client: against the daemon, and against servers that misbehave."""

import json
import shutil
import socket
import struct
import subprocess
import sys
import threading

import pytest

import harness
import stream

VECTORS_PATH = harness.ROOT / "tests" / "wire" / "vectors.json"
VECTORS = {each["name"]: bytes.fromhex(each["hex"])
           for each in json.loads(VECTORS_PATH.read_text())["vectors"]}
PAIR = '<character name="ann"/><character name="bob" x="2"/>'


@pytest.fixture
def scripted():
    """scripted(*names) gives a port that answers each connection with the next vector."""
    with socket.create_server((harness.HOST, 0)) as listener:
        def play(names):
            for name in names:
                with listener.accept()[0] as connection:
                    connection.sendall(VECTORS[name])
                    connection.shutdown(socket.SHUT_WR)
                    try:
                        while connection.recv(4096):
                            pass
                    except ConnectionResetError:
                        pass

        def start(*names):
            threading.Thread(target=play, args=(names,), daemon=True).start()
            return listener.getsockname()[1]

        yield start


def test_vectors_are_those_of_their_generator():
    generator = VECTORS_PATH.with_name("make_vectors.py")
    assert subprocess.check_output([sys.executable, generator]) == VECTORS_PATH.read_bytes()


def test_prints_rigs_and_then_whole_ticks(serve):
    lines = serve(PAIR).watch(0.2)
    assert [(line["type"], line["character"]) for line in lines[:2]] == [
        ("rig", "ann"), ("rig", "bob")]
    rig, frames = lines[1], lines[2:]
    assert "leftUpperArm" in [joint["role"] for joint in rig["joints"]]
    assert [frame["character"] for frame in frames] == ["ann", "bob"] * (len(frames) // 2)
    frame = frames[-1]
    assert frame["time"] == pytest.approx(frame["tick"] / 60, abs=1e-6)
    assert frame["root"] == {"t": [2, 0, 0], "r": [0, 0, 0, 1]}
    assert [len(frame[key]) for key in "trs"] == [len(rig["joints"])] * 3
    assert len(frame["shapes"]) == len(rig["shapes"]) == 52


def test_narrows_the_stream(serve):
    daemon = serve(PAIR)
    lines = daemon.watch(0.3, "--character", "bob", "--rate", 5, "--quantised")
    assert {line["character"] for line in lines} == {"bob"}
    assert [line["type"] for line in lines[:2]] == ["rig", "frame"]
    assert [line["type"] for line in daemon.watch(0.1, "--no-frames")] == ["rig", "rig"]


def test_asks_for_what_its_options_say():
    with socket.create_server((harness.HOST, 0)) as listener:
        listener.settimeout(harness.TIMEOUT)
        command = [harness.PROGRAM, "watch", "--port", str(listener.getsockname()[1]), "--once",
                   "--rate", "5", "--quantised", "--character", "agent"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL), listener.accept()[0] as peer:
            peer.sendall(VECTORS["unknown types"])
            peer.shutdown(socket.SHUT_WR)
            asked = peer.makefile("rb").read()
    choices = struct.pack("<IfII5s", stream.QUANTISED, 5, 1, 5, b"agent")
    assert asked.endswith(stream.message(stream.SUBSCRIBE, choices))


def test_ends_quietly_with_its_reader(daemon):
    with subprocess.Popen([harness.PROGRAM, "watch", "--port", str(daemon.ports["stream"])],
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE) as watch:
        watch.stdout.readline()
        watch.stdout.close()
        assert (watch.wait(harness.TIMEOUT), watch.stderr.read()) == (0, b"")


def test_unknown_character(serve):
    result = serve(PAIR).run("watch", "--character", "bobb")
    assert (result.returncode, result.stdout) == (1, "")
    assert 'unknown character "bobb"' in result.stderr and '"bob"' in result.stderr


def test_unix_socket_from_a_lone_copy_of_the_program(serve, tmp_path):
    serve(f'<stream port="0" socket="{tmp_path}/s"/>{PAIR}')
    copy = shutil.copy(harness.PROGRAM, tmp_path)
    assert "animblend-client" not in subprocess.check_output(["ldd", copy], text=True)
    printed = subprocess.check_output([copy, "watch", "--socket", tmp_path / "s", "--seconds", "0"])
    kinds = [json.loads(line)["type"] for line in printed.splitlines()]
    assert kinds == ["rig", "rig", "frame", "frame"]


@pytest.mark.parametrize("arguments", [["--seconds", "-1"], ["--rate", "nan"], ["extra"]])
def test_wrong_usage(animblend, arguments):
    assert animblend("watch", "--port", harness.free_port(), *arguments).returncode == 2


def test_no_daemon(animblend):
    port = harness.free_port()
    result = animblend("watch", "--port", port)
    assert result.returncode == 1 and f"127.0.0.1:{port}" in result.stderr


@pytest.mark.parametrize("name, words", [("newer version", "protocol version 2"),
                                         ("web server", "not an animblend stream")])
def test_says_what_is_wrong_with_the_server(animblend, scripted, name, words):
    result = animblend("watch", "--port", scripted(name))
    assert result.returncode == 1 and words in result.stderr


def test_once_ends_with_the_connection(animblend, scripted):
    result = animblend("watch", "--once", "--port", scripted("every kind"))
    assert result.returncode == 1 and "closed the connection" in result.stderr
    assert [json.loads(line)["type"] for line in result.stdout.splitlines()] == [
        "rig", "frame", "frame", "audio", "cancel", "event", "removed"]


def test_reports_each_fault_and_reconnects(scripted):
    port = scripted("unknown types", "newer version", "ends in a header", "size of 4 GiB",
                    "times past 32 bits")
    with subprocess.Popen([harness.PROGRAM, "watch", "--port", str(port)], text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE) as watch:
        timer = threading.Timer(harness.TIMEOUT, watch.kill)
        timer.start()
        lines = [watch.stdout.readline() for _ in range(3)]
        timer.cancel()
        watch.kill()
        errors = watch.stderr.read()
    assert json.loads(lines[2])["tick"] == 2**33
    for words in ("closed the connection", "version 2", "middle of a message", "4294967295 bytes"):
        assert words in errors
