"""A bare client of the stream, from docs/stream.md. For poses, use Daemon.watch() instead."""

import base64
import collections
import hashlib
import os
import socket
import struct
import time

import osc

TIMEOUT = 30
HELLO, CHARACTER, REMOVED, FRAME, QUANTISED_FRAME = 1, 2, 3, 4, 5
TICK, AUDIO, AUDIO_CANCEL, EVENT, ANSWER = 6, 7, 8, 9, 10
SUBSCRIBE, COMMAND = 256, 257
QUANTISED, NO_FRAMES, NO_AUDIO = 1, 2, 4
BINARY, CLOSE, PING, PONG = 2, 8, 9, 10

LAYOUTS = {
    HELLO: ("magic version web_port rate", "4s H H d"),
    CHARACTER: ("id name avatar like", "I str str I"),
    REMOVED: ("id", "I"),
    FRAME: ("id x y z rotation tick time", "I f f f 16s q q"),
    TICK: ("tick time", "q q"),
    AUDIO: ("id request start rate channels format total first data", "I str q I H H I I bytes"),
    AUDIO_CANCEL: ("id request time", "I str q"),
    EVENT: ("id time name subject state detail", "I q str str str str"),
    ANSWER: ("token packet", "I bytes"),
}
LAYOUTS[QUANTISED_FRAME] = LAYOUTS[FRAME]
MESSAGES = {
    kind: collections.namedtuple("Message", f"type {names} rest")
    for kind, (names, _) in LAYOUTS.items()
}


def _decode(kind, body):
    values, at = [], 0
    for code in LAYOUTS[kind][1].split():
        is_sized = code in ("str", "bytes")
        form = "<I" if is_sized else "<" + code
        (value,) = struct.unpack_from(form, body, at)
        at += struct.calcsize(form)
        if is_sized:
            value, at = body[at:at + value], at + value
        values.append(value.decode() if code == "str" else value)
    return MESSAGES[kind](kind, *values, body[at:])


def _sized(data):
    return struct.pack("<I", len(data)) + data


def message(kind, body):
    return struct.pack("<IHH", 8 + len(body), kind, 0) + body


def command(packet, token=0):
    return message(COMMAND, struct.pack("<I", token) + _sized(packet))


def websocket_frame(payload, opcode=BINARY, final=True):
    size, mask = len(payload), os.urandom(4)
    length = (
        bytes([0x80 | size]) if size < 126
        else struct.pack(">BH", 0xFE, size) if size < 65536
        else struct.pack(">BQ", 0xFF, size)
    )
    key = int.from_bytes((mask * (size // 4 + 1))[:size], "big")
    masked = (int.from_bytes(payload, "big") ^ key).to_bytes(size, "big")
    return bytes([final << 7 | opcode]) + length + mask + masked


class Client:
    """Over "tcp", "websocket" or "unix". WebSocket control frames gather in `controls`."""

    def __init__(self, address, transport="tcp", receive_buffer=None):
        self.is_websocket = transport == "websocket"
        self.socket = socket.socket(socket.AF_UNIX if transport == "unix" else socket.AF_INET)
        self.socket.settimeout(TIMEOUT)
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self.socket.connect(address)
        self.controls = []
        self._file = self.socket.makefile("rb")
        self._unwrapped = bytearray()
        if self.is_websocket:
            self._shake_hands(address)
        self._file.peek()  # once the greeting has come, no event can be missed

    def close(self):
        self._file.close()
        self.socket.close()

    def _shake_hands(self, address):
        key = base64.b64encode(os.urandom(16))
        self.socket.sendall(
            b"GET /stream HTTP/1.1\r\nHost: %s:%d\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n\r\n"
            % (address[0].encode(), address[1], key)
        )
        head = b""
        while not head.endswith(b"\r\n\r\n"):
            head += self._raw(1)
        proof = hashlib.sha1(key + b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11").digest()
        assert head.startswith(b"HTTP/1.1 101") and base64.b64encode(proof) in head, head

    def _raw(self, size):
        data = self._file.read(size)
        if len(data) < size:
            raise EOFError("the daemon closed the connection")
        return data

    def _read(self, size):
        if not self.is_websocket:
            return self._raw(size)
        while len(self._unwrapped) < size:
            first, length = self._raw(2)
            if length >= 126:
                length = int.from_bytes(self._raw(2 if length == 126 else 8), "big")
            assert length <= 1 << 20
            if first & 0x0F == BINARY:
                self._unwrapped += self._raw(length)
            else:
                self.controls.append((first & 0x0F, self._raw(length)))
        data = bytes(self._unwrapped[:size])
        del self._unwrapped[:size]
        return data

    def send(self, data):
        self.socket.sendall(websocket_frame(data) if self.is_websocket else data)

    def subscribe(self, names=(), flags=0, rate=0):
        listed = b"".join(_sized(name.encode()) for name in names)
        self.send(message(SUBSCRIBE, struct.pack("<IfI", flags, rate, len(names)) + listed))

    def receive(self):
        size, kind, _ = struct.unpack("<IHH", self._read(8))
        return _decode(kind, self._read(size - 8))

    def until(self, kind, **fields):
        """Every message up to and including the next of that type that has these fields."""
        deadline = time.monotonic() + TIMEOUT
        messages = [self.receive()]
        while messages[-1].type != kind or not fields.items() <= messages[-1]._asdict().items():
            assert time.monotonic() < deadline, f"no message of type {kind} with {fields}"
            messages.append(self.receive())
        return messages

    def next(self, kind, **fields):
        return self.until(kind, **fields)[-1]

    def call(self, address, *arguments):
        """Runs a command, skipping all that comes before its answer."""
        self.send(command(osc.message(address, *arguments)))
        return osc.decode(self.next(ANSWER).packet)

    def drain(self):
        """Every message until the daemon closes the connection."""
        messages = []
        try:
            while True:
                messages.append(self.receive())
        except (EOFError, ConnectionResetError):
            return messages
