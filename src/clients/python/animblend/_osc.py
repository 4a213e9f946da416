"""The part of OSC that the daemon speaks over TCP."""

from __future__ import annotations

import numbers
import os
import struct
from typing import Union

Argument = Union[bool, int, float, str, bytes, "os.PathLike[str]"]

LENGTH = struct.Struct(">I")
MAX_PACKET_BYTES = 1 << 20
NUMBERS = {"i": struct.Struct(">i"), "h": struct.Struct(">q"),
           "f": struct.Struct(">f"), "d": struct.Struct(">d")}


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def _string(text: str) -> bytes:
    if "\0" in text:
        raise ValueError(f"OSC cannot carry the NUL in {text[:80]!r}")
    return _padded(text.encode("utf-8", "surrogateescape") + b"\0")


def _encode_argument(value: object) -> tuple[str, bytes]:
    if isinstance(value, str):
        return "s", _string(value)
    if isinstance(value, os.PathLike):  # the daemon has a working folder of its own
        return "s", _string(os.path.abspath(value))
    if isinstance(value, (bytes, bytearray, memoryview)):
        data = bytes(value)
        return "b", _padded(LENGTH.pack(len(data)) + data)
    if isinstance(value, bool):
        return "T" if value else "F", b""
    if isinstance(value, numbers.Real):
        return "d", NUMBERS["d"].pack(value)
    raise TypeError(f"expected a number, a string or bytes, not {value!r}")


def encode(address: str, arguments: tuple[Argument, ...]) -> bytes:
    """A message, after its length."""
    if not address.startswith("/"):
        raise ValueError(f"an address starts with a slash, unlike {address!r}")
    encoded = [_encode_argument(each) for each in arguments]
    tags = "," + "".join(tag for tag, _ in encoded)
    packet = b"".join([_string(address), _string(tags), *(data for _, data in encoded)])
    return LENGTH.pack(len(packet)) + packet


def _read_string(packet: bytes, at: int) -> tuple[str, int]:
    end = packet.index(0, at)
    return packet[at:end].decode("utf-8", "replace"), end + 4 - end % 4


def decode(packet: bytes) -> tuple[str, list[str], list[float]]:
    """A message's address, strings and numbers, up to any argument of another type."""
    address, at = _read_string(packet, 0)
    tags, at = _read_string(packet, at)
    texts: list[str] = []
    values: list[float] = []
    for tag in tags[1:]:
        if tag == "s":
            text, at = _read_string(packet, at)
            texts.append(text)
        elif tag in NUMBERS:
            values.extend(NUMBERS[tag].unpack_from(packet, at))
            at += NUMBERS[tag].size
        else:
            break
    return address, texts, values
