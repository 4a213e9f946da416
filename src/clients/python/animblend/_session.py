"""Matches answers and events to calls. It has no socket, and any thread may use it."""

from __future__ import annotations

import collections
import dataclasses
import socket
import struct
import threading
from concurrent.futures import Future
from typing import Any, Callable

from . import _osc

HOST = "127.0.0.1"
PORT = 9400
CONNECT_SECONDS = 5
MOST_UNREAD_EVENTS = 100_000
NEVER_ANSWERED = ("/avatar/parameters/", "/tracking/eye/", "/error")
FAILURES = ("failed", "blocked", "unreachable")
ENDINGS = ("finished", "interrupted", "arrived", "seated", "standing", "released", *FAILURES)


@dataclasses.dataclass(frozen=True)
class Event:
    """Something that has happened. `time` is in seconds since the daemon started."""

    name: str
    character: str
    id: str
    state: str
    detail: str
    time: float


class Error(Exception):
    """A command was refused; or what it began has failed, and `event` says how."""

    def __init__(self, message: str, event: Event | None = None) -> None:
        super().__init__(message)
        self.event = event


class Disconnected(Error, ConnectionError):
    """The daemon is not there, or the connection has been closed."""


def open_socket(host: str, port: int) -> socket.socket:
    """A blocking connection that fails within half a minute if the other machine vanishes."""
    try:
        connection = socket.create_connection((host, port), CONNECT_SECONDS)
    except OSError as cause:
        raise Disconnected(
            f'no daemon at {host}:{port}; is "animblend serve" running? ({cause})') from cause
    connection.settimeout(None)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
    for name, value in (("TCP_NODELAY", True), ("TCP_KEEPIDLE", 6), ("TCP_KEEPINTVL", 6),
                        ("TCP_KEEPCNT", 4), ("TCP_USER_TIMEOUT", 30_000)):
        if hasattr(socket, name):
            connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    return connection


def _new_future() -> Future[Any]:
    """One that a waiter who gives up cannot cancel for the others."""
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()
    return future


class Progress:
    """Gathers the events of something that a command begins, up to the one that ends it."""

    def __init__(self, name: str, character: str, id: str = "") -> None:
        self.name, self.character, self.id = name, character, id
        self.ended: Future[Event] = _new_future()
        self.fell_silent: Future[Event] = _new_future()
        self.heard_seconds = 0.0
        self.words: list[str] = []

    def hear(self, event: Event) -> None:
        if (event.character, event.id) != (self.character, self.id):
            return
        if event.name == self.name and event.state in ENDINGS:
            self._end(event)
        elif self.name != "request":
            return
        elif event.name == "word":
            self.words.append(event.detail)
        elif event.name == "speech" and event.state in ("ended", "cut"):
            self.heard_seconds += float(event.detail)
            if not self.fell_silent.done():
                self.fell_silent.set_result(event)

    def _unsettled(self) -> list[Future[Event]]:
        return [each for each in (self.fell_silent, self.ended) if not each.done()]

    def _end(self, event: Event) -> None:
        if event.state in FAILURES:
            words = (event.character, event.name, event.id, event.state)
            self.fail(Error(f"{' '.join(filter(None, words))}: {event.detail}", event))
        for future in self._unsettled():
            future.set_result(event)

    def fail(self, error: Exception) -> None:
        for future in self._unsettled():
            future.set_exception(error)


@dataclasses.dataclass
class _Call:
    answer: Future[list[str]]
    progress: Progress | None


class Session:
    """The daemon answers the commands to one address in order, which is how they are told apart."""

    def __init__(self, write: Callable[[bytes], None]) -> None:
        self._write = write
        self._writing = threading.Lock()
        self._lock = threading.Lock()  # guards the rest
        self._received = bytearray()
        self._calls: dict[str, collections.deque[_Call]] = {}
        self._followed: list[Progress] = []
        self._unread: collections.deque[Event] = collections.deque(maxlen=MOST_UNREAD_EVENTS)
        self._lost = 0
        self._arrival: Future[None] = _new_future()
        self._refusal = ""
        self._end: str | None = None

    def call(self, address: str, arguments: tuple[_osc.Argument, ...],
             progress: Progress | None = None) -> Future[list[str]]:
        """Sends a command. The result is what follows the address in its answer."""
        packet = _osc.encode(address, arguments)
        if len(packet) - _osc.LENGTH.size > _osc.MAX_PACKET_BYTES:
            raise Error(f"{address}: a command has at most 1 MiB; give a path, or stream the sound")
        call = _Call(_new_future(), progress)
        with self._writing:
            self._expect(address, call)
            self._write(packet)
        return call.answer

    def _expect(self, address: str, call: _Call) -> None:
        with self._lock:
            if self._end:
                raise Disconnected(self._end)
            if address.startswith(NEVER_ANSWERED):
                call.answer.set_result([])
                return
            self._calls.setdefault(address, collections.deque()).append(call)
            # A request has an id of its own, and may end before it is answered.
            if call.progress and call.progress.name == "request":
                self._followed.append(call.progress)

    def feed(self, data: bytes) -> None:
        """Takes what the daemon has sent. Raises Disconnected if it is not OSC."""
        with self._lock:
            self._received += data
            while len(self._received) >= _osc.LENGTH.size:
                (size,) = _osc.LENGTH.unpack_from(self._received)
                end = _osc.LENGTH.size + size
                if size > _osc.MAX_PACKET_BYTES:
                    raise Disconnected("this is not the daemon's OSC port")
                if len(self._received) < end:
                    return
                packet = bytes(self._received[_osc.LENGTH.size:end])
                del self._received[:end]
                try:
                    self._dispatch(*_osc.decode(packet))
                except (ValueError, IndexError, struct.error) as cause:
                    raise Disconnected(f"the daemon's message is malformed: {cause}") from cause

    def _dispatch(self, address: str, texts: list[str], values: list[float]) -> None:
        if address.startswith("/event/"):
            name, (character, id, state, detail) = address[len("/event/"):], texts[:4]
            self._raise(Event(name, character, id, state, detail, values[0]))
        elif address == "/status":
            self._answer(address, texts, None)
        elif address == "/ok":
            self._answer(texts[0], texts[1:], None)
        elif address == "/error" and texts[0]:
            self._answer(texts[0], [], Error(f"{texts[0]}: {texts[1]}"))
        elif address == "/error":
            self._refusal = texts[1]

    def _answer(self, address: str, result: list[str], error: Error | None) -> None:
        if address not in self._calls:
            return
        call = self._calls[address].popleft()
        if not self._calls[address]:
            del self._calls[address]
        if error:
            self._fail(call, error)
            return
        # The ending of whatever this one replaced has come before its answer.
        if call.progress and call.progress.name != "request":
            self._followed.append(call.progress)
        call.answer.set_result(result)

    def _fail(self, call: _Call, error: Error) -> None:
        call.answer.set_exception(error)
        if call.progress:
            call.progress.fail(error)
        self._forget_ended()

    def _forget_ended(self) -> None:
        self._followed = [each for each in self._followed if not each.ended.done()]

    def _raise(self, event: Event) -> None:
        self._lost += len(self._unread) == MOST_UNREAD_EVENTS
        self._unread.append(event)
        for progress in self._followed:
            progress.hear(event)
        self._forget_ended()
        self._announce()

    def _announce(self) -> None:
        if not self._arrival.done():
            self._arrival.set_result(None)

    def take_event(self) -> Event | Future[None]:
        """The oldest event that has not been taken; else what to wait for before asking again."""
        with self._lock:
            if self._lost:
                lost, self._lost = self._lost, 0
                raise Error(f"{lost} events were lost, as over {MOST_UNREAD_EVENTS} lay unread")
            if self._unread:
                return self._unread.popleft()
            if self._end:
                raise Disconnected(self._end)
            if self._arrival.done():
                self._arrival = _new_future()
            return self._arrival

    def end(self, reason: str) -> None:
        """Fails whatever waits, now or later. The first reason counts."""
        with self._lock:
            self._end = self._end or self._refusal or reason
            while self._calls:
                for call in self._calls.popitem()[1]:
                    self._fail(call, Disconnected(self._end))
            for progress in self._followed:
                progress.fail(Disconnected(self._end))
            self._announce()
