"""Poses from the stream, whose bytes the manual's stream.md specifies."""

from __future__ import annotations

import dataclasses
import struct
from typing import Any, Iterator, NamedTuple, Sequence

from ._session import Disconnected, Error

Vector = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]  # x, y, z, w

HELLO, CHARACTER, REMOVED, FRAME, SUBSCRIBE = 1, 2, 3, 4, 256
NO_AUDIO = 4
GREETING = (b"ABLD", 1)
HEAD = struct.Struct("<IHH")
MAX_MESSAGE_BYTES = 64 << 20
READ_BYTES = 1 << 16
LANES = 8


class Joint(NamedTuple):
    """Relative to its parent, which is an earlier joint or -1. `role` is VRM's name, or empty."""

    name: str
    role: str
    parent: int
    translation: Vector
    rotation: Quaternion
    scale: Vector


def _cross(a: Sequence[float], b: Sequence[float]) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _transform(point: Vector, translation: Vector, rotation: Quaternion, scale: Vector) -> Vector:
    scaled = [each * factor for each, factor in zip(point, scale)]
    once = _cross(rotation, scaled)
    twice = _cross(rotation, once)
    x, y, z = (translation[i] + scaled[i] + 2 * (rotation[3] * once[i] + twice[i])
               for i in range(3))
    return x, y, z


@dataclasses.dataclass(frozen=True)
class Frame:
    """One character's pose at one tick. `position` and `rotation` are its root's, in the world."""

    character: str
    tick: int
    time: float
    position: Vector
    rotation: Quaternion
    joints: list[Joint] = dataclasses.field(repr=False)
    shapes: dict[str, float] = dataclasses.field(repr=False)

    def world_position(self, joint: str) -> Vector:
        """Where a joint is, by its role, such as "leftHand", or else by its name."""
        found = ([i for i, each in enumerate(self.joints) if each.role == joint]
                 or [i for i, each in enumerate(self.joints) if each.name == joint])
        if not found:
            raise KeyError(f"{self.character} has no joint {joint!r}")
        index, point = found[0], (0.0, 0.0, 0.0)
        while index >= 0:
            each = self.joints[index]
            point = _transform(point, each.translation, each.rotation, each.scale)
            index = each.parent
        return _transform(point, self.position, self.rotation, (1, 1, 1))


class _Reader:
    def __init__(self, body: bytes) -> None:
        self._body, self._at = body, 0

    def take(self, form: str) -> Any:
        values = struct.unpack_from("<" + form, self._body, self._at)
        self._at += struct.calcsize("<" + form)
        return values

    def count(self) -> int:
        return int(self.take("I")[0])

    def text(self) -> str:
        return bytes(self.take(f"{self.count()}s")[0]).decode("utf-8", "replace")

    def joint(self) -> Joint:
        name, role, (parent,) = self.text(), self.text(), self.take("i5x")
        return Joint(name, role, parent, self.take("3f"), self.take("4f"), self.take("3f"))

    def shape(self) -> str:
        name = self.text()
        self.take("5x")
        return name


class _Rig:
    def __init__(self, reader: _Reader) -> None:
        reader.take("40x")
        self.rest = [reader.joint() for _ in range(reader.count())]
        self.shapes = [reader.shape() for _ in range(reader.count())]
        self.rotated, self.moved, self.scaled = (
            reader.take(f"{reader.count()}H") for _ in range(3))

    def read_frame(self, reader: _Reader, character: str) -> Frame:
        position, rotation = reader.take("3f"), reader.take("4f")
        tick, time_us = reader.take("qq32x")
        joints = list(self.rest)
        for first in range(0, len(self.rotated), LANES):
            block = reader.take(f"{4 * LANES}f")
            for lane, index in enumerate(self.rotated[first:first + LANES]):
                joints[index] = joints[index]._replace(rotation=block[lane::LANES])
        shapes = dict(zip(self.shapes, reader.take(f"{len(self.shapes)}f")))
        for index in self.moved:
            joints[index] = joints[index]._replace(translation=reader.take("3f"))
        for index in self.scaled:
            joints[index] = joints[index]._replace(scale=reader.take("3f"))
        return Frame(character, tick, time_us / 1e6, position, rotation, joints, shapes)


def find_port(status: dict[str, Any]) -> int:
    if "stream" not in status["ports"]:
        raise Error("frames come from the stream, whose port is off")
    return int(status["ports"]["stream"])


class Decoder:
    """Send `subscription`, and feed it what comes back."""

    def __init__(self, character: str | None, rate: float) -> None:
        names = [] if character is None else [character.encode()]
        body = struct.pack("<IfI", NO_AUDIO, rate, len(names))
        body += b"".join(struct.pack("<I", len(name)) + name for name in names)
        self.subscription = HEAD.pack(HEAD.size + len(body), SUBSCRIBE, 0) + body
        self._wanted = character
        self._received = bytearray()
        self._characters: dict[int, tuple[str, _Rig]] = {}

    def feed(self, data: bytes) -> Iterator[Frame]:
        """The frames that these bytes complete. No bytes are the end of the connection."""
        if not data:
            raise Disconnected("the daemon has closed the stream")
        self._received += data
        while len(self._received) >= HEAD.size:
            size, kind, _ = HEAD.unpack_from(self._received)
            if not HEAD.size <= size <= MAX_MESSAGE_BYTES:
                raise Disconnected("this is not the daemon's stream")
            if len(self._received) < size:
                return
            reader = _Reader(bytes(self._received[HEAD.size:size]))
            del self._received[:size]
            yield from self._read(kind, reader)

    def _read(self, kind: int, reader: _Reader) -> Iterator[Frame]:
        if kind == HELLO and reader.take("4sH") != GREETING:
            raise Disconnected("this package cannot read that version of the stream")
        if kind == CHARACTER:
            id, name, _, like = reader.count(), reader.text(), reader.text(), reader.count()
            self._characters[id] = name, self._characters[like][1] if like else _Rig(reader)
        elif kind == REMOVED:
            self._characters.pop(reader.count(), None)
        elif kind == FRAME:
            name, rig = self._characters[reader.count()]
            if self._wanted in (None, name):
                yield rig.read_frame(reader, name)
