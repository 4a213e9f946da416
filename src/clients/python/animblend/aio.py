"""The same interface for asyncio. Tasks may share a connection.

A command is sent when its method is called. Await the call for its answer, or wait() for its end:

    async with animblend.aio.connect() as daemon:
        ana = daemon.character("agent")
        await ana.look(0, 1.6, 2)
        await ana.walk(1, 2).wait()
"""

from __future__ import annotations

import asyncio
import concurrent.futures
import contextlib
import json
from typing import (Any, AsyncIterable, AsyncIterator, Awaitable, Callable, Generator, Generic,
                    Iterable, TypeVar)

from . import _commands, _frames
from ._osc import Argument
from ._session import HOST, PORT, Disconnected, Error, Event, Progress, Session, open_socket

__all__ = ["Action", "Answer", "Character", "Daemon", "Layer", "Speech", "connect"]

Result = TypeVar("Result")
Self = TypeVar("Self", bound="Action")


async def _wait(future: concurrent.futures.Future[Result], timeout: float | None = None) -> Result:
    try:
        return future.result() if future.done() else await asyncio.wait_for(
            asyncio.wrap_future(future), timeout)
    except asyncio.TimeoutError:
        raise TimeoutError(f"it has not ended after {timeout} s") from None


class Answer(Generic[Result]):
    """Awaiting it raises Error if the command was refused."""

    def __init__(self, answer: concurrent.futures.Future[list[str]],
                 read: Callable[[list[str]], Result]) -> None:
        self._answer, self._read = answer, read

    def __await__(self) -> Generator[Any, None, Result]:
        return self._read((yield from _wait(self._answer).__await__()))


class Action(_commands.Followed):
    """Something that a command begins. Awaiting it gives itself, once it has been accepted."""

    def __init__(self, progress: Progress, accepted: Awaitable[object]) -> None:
        super().__init__(progress)
        self._accepted = accepted

    def __await__(self: Self) -> Generator[Any, None, Self]:
        yield from self._accepted.__await__()
        return self

    async def wait(self, timeout: float | None = None) -> Event:
        """The event that ended it, however long ago. Raises Error if it was refused, or failed."""
        return await _wait(self._progress.ended, timeout)


class Speech(Action, _commands.Heard):
    """A request to speak."""

    async def wait_silent(self, timeout: float | None = None) -> Event:
        """Like wait(), but over once the sound is. GRETA's gestures may go on for seconds more."""
        return await _wait(self._progress.fell_silent, timeout)


class _Connection(asyncio.Protocol):
    def __init__(self) -> None:
        self.session = Session(self._write)
        self.transport: asyncio.WriteTransport | None = None
        self.tasks: set[asyncio.Task[None]] = set()  # the loop keeps only weak references

    def _write(self, packet: bytes) -> None:
        assert self.transport, "await the connection, or enter it, first"
        self.transport.write(packet)

    def data_received(self, data: bytes) -> None:
        try:
            self.session.feed(data)
        except Disconnected as cause:
            self.close(str(cause))

    def connection_lost(self, cause: Exception | None) -> None:
        self.session.end(str(cause or "the daemon has closed the connection"))

    def close(self, reason: str) -> None:
        self.session.end(reason)
        if self.transport:
            self.transport.close()
        for task in self.tasks:
            task.cancel()

    def run(self, address: str, arguments: tuple[Argument, ...]) -> Answer[None]:
        return Answer(self.session.call(address, arguments), lambda _: None)

    def act(self, address: str, arguments: tuple[Argument, ...], progress: Progress) -> Action:
        return Action(progress, Answer(self.session.call(address, arguments, progress), list))

    def speak(self, address: str, arguments: tuple[Argument, ...], progress: Progress) -> Speech:
        return Speech(progress, Answer(self.session.call(address, arguments, progress), list))


Layer = _commands.LayerCommands[Answer[None], Action, Speech]


async def _iterate(chunks: Iterable[bytes] | AsyncIterable[bytes]) -> AsyncIterator[bytes]:
    if isinstance(chunks, AsyncIterable):
        async for chunk in chunks:
            yield chunk
    else:
        for chunk in chunks:
            yield chunk


class Character(_commands.CharacterCommands[Answer[None], Action, Speech]):
    def __init__(self, connection: _Connection, name: str) -> None:
        super().__init__(connection, name)
        self._tasks = connection.tasks

    def speak_stream(self, chunks: Iterable[bytes] | AsyncIterable[bytes], rate: int,
                     channels: int = 1, id: str | int | None = None) -> Speech:
        """Speaks 16-bit samples as they come, from a task. wait() raises what `chunks` raises."""
        speech = self.speak_open(id, rate, channels)
        task = asyncio.ensure_future(self._pour(speech, chunks))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return speech

    async def _pour(self, speech: Speech, chunks: Iterable[bytes] | AsyncIterable[bytes]) -> None:
        try:
            await speech
        except Error:
            return
        try:
            async for chunk in _iterate(chunks):
                for piece in _commands.pieces(chunk):
                    await self.speak_write(speech.id, piece)
        except Exception as cause:
            speech._progress.fail(cause)
        with contextlib.suppress(Error):
            await self.speak_close(speech.id)


class Daemon(_commands.SceneCommands[Answer[None], Action, Speech]):
    """A connection, made by awaiting or entering it. Closing it stops nothing that it has begun."""

    def __init__(self, host: str, port: int) -> None:
        self._host, self._port, self._connection = host, port, _Connection()
        self._session = self._connection.session
        super().__init__(self._connection, "")

    async def __aenter__(self) -> Daemon:
        if not self._connection.transport:
            opened = await asyncio.to_thread(open_socket, self._host, self._port)
            self._connection.transport, _ = await asyncio.get_running_loop().create_connection(
                lambda: self._connection, sock=opened)
            await self.subscribe()
        return self

    def __await__(self) -> Generator[Any, None, Daemon]:
        return self.__aenter__().__await__()

    async def __aexit__(self, *details: Any) -> None:
        await self.close()

    async def close(self) -> None:
        self._connection.close("the connection has been closed")

    def character(self, name: str) -> Character:
        return Character(self._connection, name)

    def send(self, address: str, *arguments: Argument) -> Answer[list[str]]:
        """Runs any command, and gives what follows the address in its answer."""
        return Answer(self._session.call(address, arguments), list)

    def status(self, character: str | None = None) -> Answer[dict[str, Any]]:
        """The daemon's status; with a name, little but that character's."""
        answer = self._session.call("/status", _commands.given(character))
        return Answer(answer, lambda texts: dict(json.loads(texts[0])))

    def record(self, name: str | None = None) -> Answer[str]:
        """Ends the present recording, and begins one of that name. Gives the file's path."""
        return Answer(self._session.call("/record", _commands.given(name)), "".join)

    async def events(self, timeout: float | None = None) -> AsyncIterator[Event]:
        """Each event since connecting, once. It ends when none has come for `timeout` seconds."""
        while True:
            taken = self._session.take_event()
            if isinstance(taken, Event):
                yield taken
                continue
            try:
                await _wait(taken, timeout)
            except TimeoutError:
                return

    async def frames(self, character: str | None = None,
                     rate: float = 0) -> AsyncIterator[_frames.Frame]:
        """Poses from now on, at most `rate` a second unless that is 0. A slow reader skips."""
        if character is not None:
            await self.status(character)
        decoder, loop = _frames.Decoder(character, rate), asyncio.get_running_loop()
        port = _frames.find_port(await self.status())
        with await asyncio.to_thread(open_socket, self._host, port) as stream:
            stream.setblocking(False)
            try:
                await loop.sock_sendall(stream, decoder.subscription)
                while True:
                    for frame in decoder.feed(await loop.sock_recv(stream, _frames.READ_BYTES)):
                        yield frame
            except OSError as cause:
                raise Disconnected(str(cause)) from cause


def connect(host: str = HOST, port: int = PORT) -> Daemon:
    """Await or enter it to connect to the daemon's OSC port; Disconnected is raised on failure."""
    return Daemon(host, port)
