"""OSC written from its specification, so that the daemon is tested against another's bytes."""

import collections
import socket
import struct

TIMEOUT = 30
NUMBERS = {"i": ">i", "h": ">q", "f": ">f", "d": ">d"}
SECONDS_FROM_1900_TO_1970 = 2208988800

Event = collections.namedtuple("Event", "name character id state detail time")


def _padded(data):
    return data + b"\0" * (-len(data) % 4)


def _string(text):
    return _padded(text.encode("utf-8", "surrogateescape") + b"\0")


def _tag(value):
    if isinstance(value, bool):
        return "T" if value else "F"
    return {int: "i", float: "f", str: "s", bytes: "b"}[type(value)]


def _argument(tag, value):
    if tag in NUMBERS:
        return struct.pack(NUMBERS[tag], value)
    if tag == "b":
        return _padded(length_prefixed(value))
    return _string(value) if tag == "s" else b""


def message(address, *arguments, tags=None):
    tags = tags or "".join(map(_tag, arguments))
    return _string(address) + _string("," + tags) + b"".join(map(_argument, tags, arguments))


def bundle(*elements, at=None):
    """`at` is a time.time(), or None for "immediately"."""
    tag = 1 if at is None else int((at + SECONDS_FROM_1900_TO_1970) * 2**32)
    return b"#bundle\0" + struct.pack(">Q", tag) + b"".join(map(length_prefixed, elements))


def length_prefixed(packet):
    return struct.pack(">I", len(packet)) + packet


def slip(packet):
    return b"\xc0" + packet.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc") + b"\xc0"


def _take_string(packet, at):
    end = packet.index(b"\0", at)
    return packet[at:end].decode("utf-8"), end + 4 - end % 4


def decode(packet):
    """A message as a list: its address and then its arguments."""
    address, at = _take_string(packet, 0)
    tags, at = _take_string(packet, at)
    values = [address]
    for tag in tags[1:]:
        if tag == "s":
            value, at = _take_string(packet, at)
        elif tag in "TF":
            value = tag == "T"
        else:
            (value,) = struct.unpack_from(NUMBERS[tag], packet, at)
            at += struct.calcsize(NUMBERS[tag])
        values.append(value)
    return values


class Client:
    """Commands over "udp", "tcp" (length-prefixed) or "slip". Events gather in `events`."""

    def __init__(self, address, transport="udp"):
        self.transport = transport
        kind = socket.SOCK_DGRAM if transport == "udp" else socket.SOCK_STREAM
        self.socket = socket.socket(socket.AF_INET, kind)
        self.socket.settimeout(TIMEOUT)
        self.socket.connect(address)
        self.events = []
        self._buffer = b""

    def close(self):
        self.socket.close()

    def send_packet(self, packet):
        frame = {"udp": bytes, "tcp": length_prefixed, "slip": slip}[self.transport]
        self.socket.sendall(frame(packet))

    def send(self, address, *arguments, tags=None):
        self.send_packet(message(address, *arguments, tags=tags))

    def _fill(self, is_enough):
        while not is_enough():
            data = self.socket.recv(65536)
            if not data:
                raise EOFError("the daemon closed the connection")
            self._buffer += data

    def _packet(self):
        if self.transport == "udp":
            return self.socket.recv(65536)
        if self.transport == "slip":
            self._fill(lambda: b"\xc0" in self._buffer.lstrip(b"\xc0"))
            packet, self._buffer = self._buffer.lstrip(b"\xc0").split(b"\xc0", 1)
            return packet.replace(b"\xdb\xdc", b"\xc0").replace(b"\xdb\xdd", b"\xdb")
        self._fill(lambda: len(self._buffer) >= 4)
        end = 4 + int.from_bytes(self._buffer[:4], "big")
        self._fill(lambda: len(self._buffer) >= end)
        packet, self._buffer = self._buffer[4:end], self._buffer[end:]
        return packet

    def _receive(self):
        values = decode(self._packet())
        if not values[0].startswith("/event/"):
            return values
        self.events.append(Event(values[0].removeprefix("/event/"), *values[1:6]))
        return None

    def answer(self):
        """The next message that is not an event."""
        while not (values := self._receive()):
            pass
        return values

    def call(self, address, *arguments, tags=None):
        self.send(address, *arguments, tags=tags)
        return self.answer()

    def ok(self, address, *arguments):
        """Runs a command that must succeed, and gives what follows the address in its answer."""
        answer = self.call(address, *arguments)
        assert answer[:2] == ["/ok", address], answer
        return answer[2:]

    def error(self, address, *arguments):
        """Runs a command that must be refused, and gives the reason."""
        answer = self.call(address, *arguments)
        assert answer[:2] == ["/error", address], answer
        return answer[2]

    def wait_for_event(self, **fields):
        """The first event, past or to come, that has these fields: state="finished"."""
        while True:
            for event in self.events:
                if fields.items() <= event._asdict().items():
                    return event
            answer = self._receive()
            assert answer is None, f"unexpected {answer}"
