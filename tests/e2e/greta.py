"""A stand-in for GRETA, with a Thrift codec that shares nothing with the daemon's.

Pusher       calls one of the daemon's stream ports, as GRETA does
CommandPort  plays GRETA's command port or a text receiver, and keeps what it is sent
PullPort     plays one of GRETA's "Server To External" modules
Greta        a command port that answers each request with a short gesture
"""
import gzip
import io
import os
import pathlib
import queue
import socket
import struct
import threading
import time
import wave
from typing import NamedTuple

STOP, BOOL, I32, I64, STRING, STRUCT, MAP, LIST = 0, 2, 8, 10, 11, 12, 13, 15
CALL, REPLY, EXCEPTION = 1, 2, 3
FAP, BAP, AUDIO, COMMAND, OSC, FACE, JSON, OURS = 1, 2, 3, 4, 5, 6, 7, 0x80
STREAMS = {"fap": FAP, "bap": BAP, "audio": AUDIO}
FRAME_MS = 40
TIMEOUT = 30
LEFT_ELBOW = 38  # a BAP, in 1e-5 radian


def string(value):
    data = value.encode() if isinstance(value, str) else value
    return struct.pack(">i", len(data)) + data


def field(kind, number, body):
    return struct.pack(">bh", kind, number) + body


def envelope(method, kind=CALL, fields=b"", sequence=1):
    head = struct.pack(">I", 0x80010000 | kind) + string(method) + struct.pack(">i", sequence)
    return head + fields + b"\0"


def frame(number, values, length):
    """`values` maps parameter numbers to values; the other masks are false."""
    parameters = b"".join(
        struct.pack(">bh?bhib", BOOL, 1, i in values, I32, 2, values.get(i, 0), STOP)
        for i in range(length))
    return (field(LIST, 1, struct.pack(">bi", STRUCT, length) + parameters)
            + field(I32, 2, struct.pack(">i", number)) + b"\0")


def _message(kind, name, clock, rest):
    return (field(STRING, 1, string(kind)) + field(STRING, 2, string(name))
            + field(I64, 3, struct.pack(">q", clock)) + rest + b"\0")


def frames_message(stream, name, clock_ms, frames):
    """`stream` is FAP or BAP; `frames` is a list of (number, values)."""
    kind, length = ("FAPFrames", 70) if stream == FAP else ("BAPFrames", 296)
    body = b"".join(frame(number, values, length) for number, values in frames)
    return _message(kind, name, clock_ms,
                    field(LIST, 4, struct.pack(">bi", STRUCT, len(frames)) + body))


def audio_message(name, first_frame, seconds, rate=16000):
    data = io.BytesIO()
    with wave.open(data, "wb") as out:
        out.setparams((1, 2, rate, 0, "NONE", ""))
        out.writeframes(b"\x10\x00" * int(seconds * rate))
    last_frame = first_frame + int(seconds * 1000 / FRAME_MS)
    return _message("Audio", f"{name}{first_frame * FRAME_MS}", first_frame,
                    field(STRING, 5, string(name)) + field(STRING, 6, string(data.getvalue()))
                    + field(I64, 8, struct.pack(">q", first_frame))
                    + field(I64, 9, struct.pack(">q", last_frame)))


def send_call(message):
    return envelope("send", CALL, field(STRUCT, 1, message))


HEARTBEAT = envelope("isStarted")


def _unpack(source, layout):
    size = struct.calcsize(layout)
    data = source.read(size)
    if len(data) < size:
        raise EOFError
    return struct.unpack(layout, data)


def _read_value(source, kind):
    """Structs become dicts by field number, and strings bytes."""
    if kind == STRUCT:
        fields = {}
        while (inner := _unpack(source, ">b")[0]) != STOP:
            number = _unpack(source, ">h")[0]
            fields[number] = _read_value(source, inner)
        return fields
    if kind == LIST:
        inner, count = _unpack(source, ">bi")
        return [_read_value(source, inner) for _ in range(count)]
    if kind == MAP:
        key, value, count = _unpack(source, ">bbi")
        return {_read_value(source, key): _read_value(source, value) for _ in range(count)}
    if kind == STRING:
        return _unpack(source, f"{_unpack(source, '>i')[0]}s")[0]
    return _unpack(source, {BOOL: ">?", I32: ">i", I64: ">q"}[kind])[0]


class Envelope(NamedTuple):
    method: str
    kind: int
    sequence: int
    fields: dict


def read_envelope(source):
    header = _unpack(source, ">I")[0]
    assert header >> 16 == 0x8001
    return Envelope(_read_value(source, STRING).decode(), header & 0xff,
                    _read_value(source, I32), _read_value(source, STRUCT))


class Record(NamedTuple):
    time_us: int
    channel: int
    character: int
    data: bytes


def local_path(text):
    """The file that the daemon means, which under Wine is spelt as on Windows."""
    if "AB_WINDOWS_PROGRAM" not in os.environ:
        return pathlib.Path(text)
    path = pathlib.PureWindowsPath(text)
    drive = (path.drive or "z:").lower()
    return pathlib.Path(os.environ["WINEPREFIX"], "dosdevices", drive, *path.parts[1:])


def read_recording(path):
    data = pathlib.Path(path).read_bytes()
    source = io.BytesIO(gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data)
    assert source.read(8) == b"ABREC\0\1\0"
    records = []
    while head := source.read(15):
        *fields, size = struct.unpack("<QBHI", head)
        records.append(Record(*fields, _unpack(source, f"{size}s")[0]))
    return records


def write_recording(path, records):
    """`records` holds (microseconds, channel, character, bytes)."""
    body = b"".join(struct.pack("<QBHI", *fields, len(data)) + data for *fields, data in records)
    pathlib.Path(path).write_bytes(b"ABREC\0\1\0" + body)
    return path


class Pusher:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), TIMEOUT)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._replies = self.socket.makefile("rb")

    def call(self, data):
        self.socket.sendall(data)
        return read_envelope(self._replies)

    def send(self, message):
        assert self.call(send_call(message)) == ("send", REPLY, 1, {})

    def close(self):
        self._replies.close()
        self.socket.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class _Server:
    """Holds a free port. With listen=False it refuses connections until listen() is called."""

    def __init__(self, listen=True):
        self._listener = socket.socket()
        self._listener.bind(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._connections = []
        if listen:
            self.listen()

    def listen(self):
        self._listener.listen()
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        try:
            while True:
                connection = self._listener.accept()[0]
                self._connections.append(connection)
                threading.Thread(target=self._serve, args=(connection,), daemon=True).start()
        except OSError:
            pass

    def _serve(self, connection):
        try:
            with connection, connection.makefile("rb") as calls:
                while True:
                    call = read_envelope(calls)
                    kind, fields = ((REPLY, field(BOOL, 0, b"\1")) if call.method == "isStarted"
                                    else self._answer(call))
                    connection.sendall(envelope(call.method, kind, fields, call.sequence))
        except (EOFError, OSError):
            pass

    def drop_connections(self):
        """As when GRETA restarts."""
        while self._connections:
            _shut(self._connections.pop())

    def close(self):
        _shut(self._listener)
        self._listener.close()
        self.drop_connections()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


def _shut(connection):
    try:
        connection.shutdown(socket.SHUT_RDWR)
    except OSError:
        pass


class Command(NamedTuple):
    type: str
    id: str
    text: str
    properties: dict
    document: bytes  # of an animID: the file as it was when the call came, if it was there

    @property
    def name(self):
        """The request's name, as GRETA would give it."""
        return pathlib.PureWindowsPath(self.text).stem if self.type == "animID" else self.id


class CommandPort(_Server):
    """`on_command(command)` runs before the reply; if it returns a text, that is an exception."""

    def __init__(self, on_command=None, listen=True):
        self.commands = queue.Queue()
        self.on_command = on_command
        super().__init__(listen)

    def next(self):
        return self.commands.get(timeout=TIMEOUT)

    def _answer(self, call):
        message = call.fields[1]
        kind, name, text = (message.get(number, b"").decode() for number in (1, 2, 5))
        is_file = kind == "animID" and local_path(text).is_file()
        properties = {key.decode(): value.decode() for key, value in message.get(7, {}).items()}
        command = Command(kind, name, text, properties,
                          local_path(text).read_bytes() if is_file else None)
        self.commands.put(command)
        fault = self.on_command(command) if self.on_command else None
        return (EXCEPTION, field(STRING, 1, string(fault))) if fault else (REPLY, b"")


class PullPort(_Server):
    """Answers `update` with the messages put in `messages`, or else `empty`."""

    def __init__(self, listen=True):
        self.messages = queue.Queue()
        self.last_ids = []
        super().__init__(listen)

    def _answer(self, call):
        self.last_ids.append(call.fields[1].decode())
        empty = field(STRING, 1, string("empty")) + b"\0"
        return REPLY, field(STRUCT, 0, empty if self.messages.empty() else self.messages.get())


class Greta(CommandPort):
    """After connect(), each request bends the left elbow for `frames` frames, with speech if it has
    any. They are sent at once, before the reply, and timed as its composition says.
    The gesture outlasts the speech by `tail` frames. `played` lists the requests."""

    def __init__(self, frames=10, listen=True, tail=0):
        self.frames = frames
        self._tail = tail
        self.played = []
        self._pushers = {}
        self._end = 0
        self._start = time.monotonic()
        super().__init__(self._play, listen)

    def connect(self, daemon, character="agent", streams=tuple(STREAMS)):
        """Connects senders, each of which makes a first call as GRETA's do."""
        for name in streams:
            self._pushers[STREAMS[name]] = Pusher(daemon.ports[f"{character}.{name}"])
            self._pushers[STREAMS[name]].call(HEARTBEAT)
        return self

    def _play(self, command):
        if command.type not in ("animID", "FML", "BML") or command.name.startswith("ab-hush-"):
            return
        self.played.append(command)
        clock_ms = int((time.monotonic() - self._start) * 1000) + 1000
        document = command.document or command.text.encode()
        first = max(clock_ms // FRAME_MS + 1, self._end if b'"append"' in document else 0)
        self._end = first + self.frames
        bends = [(first + i, {LEFT_ELBOW: 2000 * i}) for i in range(self.frames + self._tail)]
        self._pushers[BAP].send(
            frames_message(BAP, f"{command.name}_{len(self.played)}", clock_ms, bends))
        if b"<speech" in document:
            self._pushers[AUDIO].send(
                audio_message(command.name, first, self.frames * FRAME_MS / 1000))

    def close(self):
        super().close()
        for pusher in self._pushers.values():
            pusher.close()
