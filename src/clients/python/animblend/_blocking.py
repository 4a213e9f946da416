"""The interface in which a call returns once the daemon has answered. Threads may share it."""

from __future__ import annotations

import concurrent.futures
import contextlib
import json
import socket
import threading
from typing import Any, Iterable, Iterator, TypeVar

from . import _commands, _frames
from ._osc import Argument
from ._session import HOST, PORT, Disconnected, Error, Event, Progress, Session, open_socket

Result = TypeVar("Result")


def _wait(future: concurrent.futures.Future[Result], timeout: float | None) -> Result:
    try:
        return future.result(timeout)
    except concurrent.futures.TimeoutError:
        raise TimeoutError(f"it has not ended after {timeout} s") from None


class Action(_commands.Followed):
    """Something that a command has begun."""

    def wait(self, timeout: float | None = None) -> Event:
        """The event that ended it, however long ago. Raises Error if it failed."""
        return _wait(self._progress.ended, timeout)


class Speech(Action, _commands.Heard):
    """A request to speak."""

    def wait_silent(self, timeout: float | None = None) -> Event:
        """Like wait(), but over once the sound is. GRETA's gestures may go on for seconds more."""
        return _wait(self._progress.fell_silent, timeout)


class _Connection:
    def __init__(self, host: str, port: int) -> None:
        self._socket = open_socket(host, port)
        self.session = Session(self._write)
        self._reader = threading.Thread(target=self._read, name="animblend", daemon=True)
        self._reader.start()

    def _write(self, packet: bytes) -> None:
        try:
            self._socket.sendall(packet)
        except BaseException as cause:
            # Half a packet may have gone. The reader reports the end, with the daemon's reason.
            self._shut_down()
            if not isinstance(cause, OSError):
                raise

    def _read(self) -> None:
        try:
            while data := self._socket.recv(_frames.READ_BYTES):
                self.session.feed(data)
            self.session.end("the daemon has closed the connection")
        except OSError as cause:
            self.session.end(str(cause))

    def _shut_down(self) -> None:
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.session.end("the connection has been closed")
        self._shut_down()
        self._reader.join()
        self._socket.close()

    def run(self, address: str, arguments: tuple[Argument, ...]) -> None:
        self.session.call(address, arguments).result()

    def act(self, address: str, arguments: tuple[Argument, ...], progress: Progress) -> Action:
        self.session.call(address, arguments, progress).result()
        return Action(progress)

    def speak(self, address: str, arguments: tuple[Argument, ...], progress: Progress) -> Speech:
        self.session.call(address, arguments, progress).result()
        return Speech(progress)


Layer = _commands.LayerCommands[None, Action, Speech]


class Character(_commands.CharacterCommands[None, Action, Speech]):
    def speak_stream(self, chunks: Iterable[bytes], rate: int, channels: int = 1,
                     id: str | int | None = None) -> Speech:
        """Speaks 16-bit samples as they come. Returns after the last, or once it is interrupted."""
        speech = self.speak_open(id, rate, channels)
        try:
            for chunk in chunks:
                for piece in _commands.pieces(chunk):
                    self.speak_write(speech.id, piece)
        except Error:
            if not speech.done:
                raise
        finally:
            with contextlib.suppress(Error):
                self.speak_close(speech.id)
        return speech


class Daemon(_commands.SceneCommands[None, Action, Speech]):
    """A connection to the daemon. Closing it stops nothing that it has begun."""

    def __init__(self, host: str, port: int) -> None:
        self._host, self._connection = host, _Connection(host, port)
        self._session = self._connection.session
        super().__init__(self._connection, "")

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Daemon:
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()

    def character(self, name: str) -> Character:
        return Character(self._connection, name)

    def send(self, address: str, *arguments: Argument) -> list[str]:
        """Runs any command, and gives what follows the address in its answer."""
        return self._session.call(address, arguments).result()

    def status(self, character: str | None = None) -> dict[str, Any]:
        """The daemon's status; with a name, little but that character's."""
        return dict(json.loads(self.send("/status", *_commands.given(character))[0]))

    def record(self, name: str | None = None) -> str:
        """Ends the present recording, and begins one of that name. Gives the file's path."""
        return "".join(self.send("/record", *_commands.given(name)))

    def events(self, timeout: float | None = None) -> Iterator[Event]:
        """Each event since connecting, once. It ends when none has come for `timeout` seconds."""
        while True:
            taken = self._session.take_event()
            if isinstance(taken, Event):
                yield taken
            elif not concurrent.futures.wait([taken], timeout).done:
                return

    def frames(self, character: str | None = None, rate: float = 0) -> Iterator[_frames.Frame]:
        """Poses from now on, at most `rate` a second unless that is 0. A slow reader skips."""
        if character is not None:
            self.status(character)
        decoder = _frames.Decoder(character, rate)
        with open_socket(self._host, _frames.find_port(self.status())) as stream:
            try:
                stream.sendall(decoder.subscription)
                while True:
                    yield from decoder.feed(stream.recv(_frames.READ_BYTES))
            except OSError as cause:
                raise Disconnected(str(cause)) from cause


def connect(host: str = HOST, port: int = PORT) -> Daemon:
    """Connects to the daemon's OSC port. Raises Disconnected if it cannot."""
    with contextlib.ExitStack() as on_failure:
        daemon = on_failure.enter_context(Daemon(host, port))
        daemon.subscribe()
        on_failure.pop_all()
    return daemon
