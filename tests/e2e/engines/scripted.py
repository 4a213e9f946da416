"""A stand-in for the daemon that sends exactly what a test wants, written from docs/stream.md."""
import contextlib
import socket
import struct
import sys
import threading
import time

from harness import ROOT, wait_until

from . import figures
from .sockets import listen

sys.path.append(str(ROOT / "tests/wire"))
import make_vectors as wire  # noqa: E402

AGENT = 7
SHAPES = [{"name": name, "part": part, "rest": 0} for name, part in
          (("jawOpen", figures.MOUTH), ("cheekPuff", figures.FACE), ("heavy", figures.FACE))]


def stamp(seconds):
    return wire.pack("q", round(seconds * 1e6))


def read_osc(packet):
    def text():
        nonlocal packet
        word = packet[:packet.index(0)]
        packet = packet[len(word) // 4 * 4 + 4:]
        return word.decode()

    def number():
        nonlocal packet
        value, packet = struct.unpack_from(">f", packet)[0], packet[4:]
        return round(value, 3)

    def blob():
        nonlocal packet
        size = struct.unpack_from(">I", packet)[0]
        value, packet = packet[4:4 + size], packet[4 + size + -size % 4:]
        return value

    return [text()] + [{"s": text, "b": blob, "f": number}[tag]() for tag in text()[1:]]


class ScriptedDaemon:
    """Streams `pose`, `root`, `greta` and `shapes(time)`, notes `commands`, and answers them."""

    def __init__(self, peer_type):
        self.joints = figures.humanoid()
        self.pose = figures.rest_pose(self.joints)
        self.root = [0, 0, 0, *figures.IDENTITY]
        self.home = list(self.root)
        self.greta = [0] * 16
        self.shapes = lambda time: [0, 0, 0]
        self.rate = 30
        self.openings = []  # what the next connections get instead of a stream
        self.refusals = {}  # by address
        self.commands = []
        self.peer = None
        self.peer_type = peer_type
        self.lock = threading.RLock()
        self.started = time.monotonic() - 100
        self.listener = listen()
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self.accept, daemon=True).start()

    def close(self):
        with contextlib.suppress(OSError):
            self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
        self.hang_up()

    def hang_up(self):
        with self.lock, contextlib.suppress(OSError):
            peer, self.peer = self.peer, None
            if peer:
                peer.end()

    def now(self):
        return time.monotonic() - self.started

    def index(self, name):
        return [joint["name"] for joint in self.joints].index("J_" + name)

    def send(self, data):
        with self.lock:
            self.peer.send(data)

    def send_about(self, kind, body):
        self.send(wire.message(kind, wire.pack("I", AGENT) + body))

    def send_event(self, at, *words):
        self.send_about(wire.EVENT, stamp(at) + b"".join(map(wire.text, words)))

    def send_audio(self, start, rate, total, first, samples):
        head = wire.text("speech") + stamp(start) + wire.pack("IHHII", rate, 1, 1, total, first)
        self.send_about(wire.AUDIO, head + wire.blob(wire.pack(f"{len(samples)}h", *samples)))

    def cancel_audio(self, at):
        self.send_about(wire.CANCEL, wire.text("speech") + stamp(at))

    def introduction(self):
        every = range(len(self.joints))
        rig = {"joints": self.joints, "shapes": SHAPES, "live": (every, every, every)}
        return wire.character(AGENT, "agent", rig)[0]

    def expect(self, *command):
        wait_until(lambda: list(command) in self.commands)

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                connection = self.listener.accept()[0]
                threading.Thread(target=self.serve, args=(connection,), daemon=True).start()

    def serve(self, connection):
        with contextlib.suppress(OSError), contextlib.closing(self.peer_type(connection)) as peer:
            if self.openings:
                peer.send(self.openings.pop(0))
                peer.receive()
                peer.end()
                peer.file.read()
                return
            hello = b"ABLD" + wire.pack("HHd", 1, 0, self.rate) + wire.text("scripted")
            peer.send(wire.message(wire.HELLO, hello) + self.introduction())
            self.peer = peer
            threading.Thread(target=self.stream, args=(peer,), daemon=True).start()
            self.read_commands(peer)

    def read_commands(self, peer):
        data = b""
        while more := peer.receive():
            data += more
            while len(data) >= 8 and len(data) >= (size := struct.unpack_from("<I", data)[0]):
                if struct.unpack_from("<H", data, 4)[0] == wire.COMMAND:
                    self.obey(data[8:12], read_osc(data[16:size]))
                data = data[size:]

    def obey(self, token, command):
        with self.lock, contextlib.suppress(OSError):
            if command[0].endswith("/place"):
                self.root = [*command[1:4], *figures.turn((0, 1, 0), command[4])]
            elif command[0].endswith("/home"):
                self.home = [*command[1:4], *figures.turn((0, 1, 0), command[4])]
            elif command[0].endswith("/reset"):
                self.root = list(self.home)
            self.commands.append(command)
            refusal = self.refusals.get(command[0])
            answer = ("/error", command[0], refusal) if refusal else ("/ok", command[0])
            if self.peer:
                self.send(wire.message(wire.ANSWER, token + wire.blob(wire.osc(*answer))))

    def stream(self, peer):
        with contextlib.suppress(OSError):
            while True:
                with self.lock:
                    if self.peer is not peer:
                        return
                    now = self.now()
                    tick = wire.pack("q", round(now * self.rate)) + stamp(now)
                    self.send_about(wire.FRAME, wire.floats(self.root) + tick + self.frame(now))
                    self.send(wire.message(wire.TICK, tick))
                time.sleep(1 / self.rate)

    def frame(self, now):
        turns = self.pose["r"] + [figures.IDENTITY] * (-len(self.joints) % 8)
        values = [turn[c] for i in range(0, len(turns), 8) for c in range(4)
                  for turn in turns[i:i + 8]]
        values += self.shapes(now) + [v for row in self.pose["t"] + self.pose["s"] for v in row]
        return wire.pack("16H", *(round(w * 32767) for w in self.greta)) + wire.floats(values)
