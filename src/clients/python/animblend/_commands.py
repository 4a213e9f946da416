"""A method for each command, shared by the blocking interface and asyncio's.

A method's name is the address's own words, joined by "_"; the names in the address are its first
arguments. Lengths are in metres, angles in degrees and fades in seconds.
"""

from __future__ import annotations

import array
import math
import os
import struct
import urllib.parse
import uuid
from typing import Generic, Iterable, Iterator, Protocol, TypeVar, Union

from ._osc import MAX_PACKET_BYTES, Argument
from ._session import Progress

Answer = TypeVar("Answer", covariant=True)
Action = TypeVar("Action", covariant=True)
Speech = TypeVar("Speech", covariant=True)

Source = Union[str, bytes, "os.PathLike[str]"]
Where = Union[float, str, Iterable[float]]

PIECE_BYTES = MAX_PACKET_BYTES // 2
FULL_SCALE = 32768


class Caller(Protocol[Answer, Action, Speech]):
    """Sends a command, and gives what the interface returns for its kind."""

    def run(self, address: str, arguments: tuple[Argument, ...]) -> Answer:
        ...

    def act(self, address: str, arguments: tuple[Argument, ...], progress: Progress) -> Action:
        ...

    def speak(self, address: str, arguments: tuple[Argument, ...], progress: Progress) -> Speech:
        ...


def quote(name: str) -> str:
    return urllib.parse.quote(str(name), safe="")


def given(*arguments: Argument | Where | None) -> tuple[Argument, ...]:
    """Spreads points out, and drops the optional arguments that were left out."""
    flat: list[Argument] = []
    for place, each in enumerate(arguments):
        if each is None:
            if any(later is not None for later in arguments[place:]):
                raise ValueError("an optional argument needs the optional ones before it")
        elif isinstance(each, Iterable) and not isinstance(each, (str, bytes)):
            flat.extend(each)
        else:
            flat.append(each)
    return tuple(flat)


def located(source: Source | None) -> str | bytes | None:
    """The daemon has a working folder of its own, so a file that is here gets its whole path."""
    if isinstance(source, (bytearray, memoryview)):
        return bytes(source)
    if source is None or isinstance(source, bytes):
        return source
    return os.path.abspath(source) if os.path.exists(source) else os.fspath(source)


def sixteen_bit(samples: bytes) -> bytes:
    """Bytes as they are; an array of 16-bit integers, or of floats from -1 to 1, as such bytes."""
    view = memoryview(samples)
    if view.format in ("f", "d"):
        floats = array.array(view.format, view.tobytes())
        values = [round(max(-FULL_SCALE, min(each * FULL_SCALE, FULL_SCALE - 1)))
                  if math.isfinite(each) else 0 for each in floats]
        return struct.pack(f"<{len(values)}h", *values)
    if view.itemsize != 1 and view.format not in ("h", "<h"):
        raise TypeError(f"expected bytes, 16-bit integers or floats, not the type {view.format!r}")
    return view.tobytes()


def pieces(chunk: bytes) -> Iterator[bytes]:
    """Any buffer of samples, in pieces that fit a command."""
    data = sixteen_bit(chunk)
    return (data[at:at + PIECE_BYTES] for at in range(0, len(data), PIECE_BYTES))


class Followed:
    """What is known of something that a command has begun."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    @property
    def done(self) -> bool:
        """Whether wait() would return, or raise, at once."""
        return self._progress.ended.done()


class Heard(Followed):
    """Likewise of speech."""

    @property
    def id(self) -> str:
        """The request's, as in its events."""
        return self._progress.id

    @property
    def heard_seconds(self) -> float:
        """How much of the sound was played. It is 0 until that has ended or been cut."""
        return self._progress.heard_seconds

    @property
    def words(self) -> list[str]:
        """Those that have begun to sound, if its timings give words."""
        return list(self._progress.words)


class Commands(Generic[Answer, Action, Speech]):
    """Those under one prefix."""

    def __init__(self, caller: Caller[Answer, Action, Speech], prefix: str) -> None:
        self._caller, self._prefix = caller, prefix

    def _run(self, verb: str, *arguments: Argument | Where | None) -> Answer:
        return self._caller.run(f"{self._prefix}/{verb}", given(*arguments))

    def _act(self, progress: Progress, verb: str, *arguments: Argument | Where | None) -> Action:
        return self._caller.act(f"{self._prefix}/{verb}", given(*arguments), progress)


class LayerCommands(Commands[Answer, Action, Speech]):
    """One of a character's layers. A motion is a clip or a blend tree."""

    def __init__(self, caller: Caller[Answer, Action, Speech], character: str, name: str) -> None:
        super().__init__(caller, f"/character/{quote(character)}/layer/{quote(name)}")
        self.character, self.name = character, name

    def play(self, motion: str, fade: float | None = None) -> Action:
        """Plays it once, then fades out."""
        return self._act(Progress("motion", self.character, self.name), "play", motion, fade)

    def hold(self, motion: str, fade: float | None = None) -> Action:
        """Plays it once, and stays on the last frame."""
        return self._act(Progress("motion", self.character, self.name), "hold", motion, fade)

    def loop(self, motion: str, fade: float | None = None) -> Answer:
        """Plays it until it is replaced."""
        return self._run("loop", motion, fade)

    def then(self, motion: str, fade: float | None = None) -> Answer:
        """Loops it when the present motion ends."""
        return self._run("then", motion, fade)

    def state(self, name: str, fade: float | None = None) -> Answer:
        """Sends the layer's state machine to that state."""
        return self._run("state", name, fade)

    def seek(self, seconds: float, fade: float | None = None) -> Answer:
        return self._run("seek", seconds, fade)

    def stop(self, fade: float | None = None) -> Answer:
        """Empties the layer."""
        return self._run("stop", fade)

    def weight(self, weight: float, fade: float | None = None) -> Answer:
        return self._run("weight", weight, fade)

    def part(self, part: str, weight: float, fade: float | None = None) -> Answer:
        """Sets a body part, such as "Arms", in the layer's mask."""
        return self._run(f"part/{quote(part)}", weight, fade)

    def speed(self, factor: float, fade: float | None = None) -> Answer:
        """0 pauses, and below 0 plays backwards."""
        return self._run("speed", factor, fade)


class CharacterCommands(Commands[Answer, Action, Speech]):
    """A target is x, y, z or a name, as "table" or "ana.leftHand"; a hand is "left" or "right"."""

    def __init__(self, caller: Caller[Answer, Action, Speech], name: str) -> None:
        super().__init__(caller, f"/character/{quote(name)}")
        self.name = name

    def layer(self, name: str) -> LayerCommands[Answer, Action, Speech]:
        return LayerCommands(self._caller, self.name, name)

    # Speech

    def _new_request(self, id: str | int | None) -> Progress:
        chosen = uuid.uuid4().hex[:12] if id in (None, "") else str(id)
        return Progress("request", self.name, chosen)

    def _speak(self, request: Progress, verb: str, *arguments: Argument | None) -> Speech:
        return self._caller.speak(f"{self._prefix}/{verb}", given(*arguments), request)

    def say(self, text: str, id: str | int | None = None, language: str | None = None) -> Speech:
        """Speaks text, by the character's <voice> or else by GRETA."""
        request = self._new_request(id)
        return self._speak(request, "say", text, request.id, language)

    def fml(self, source: Source, id: str | int | None = None) -> Speech:
        """Has GRETA play FML or BML: a path, or the document itself."""
        request = self._new_request(id)
        return self._speak(request, "fml", located(source), request.id)

    def speak(self, source: Source, id: str | int | None = None,
              timings: Source | None = None) -> Speech:
        """Plays a sound file, given as a path or as its bytes, with lips."""
        request = self._new_request(id)
        return self._speak(request, "speak", located(source), request.id, located(timings))

    def speak_open(self, id: str | int | None, rate: int, channels: int = 1,
                   timings: Source | None = None) -> Speech:
        """Begins streamed speech. speak_stream() does this and the next two for you."""
        request = self._new_request(id)
        return self._speak(request, "speak/open", request.id, rate, channels, located(timings))

    def speak_write(self, id: str | int, samples: bytes) -> Answer:
        """Adds 16-bit little-endian samples, or an array of floats."""
        return self._run("speak/write", id, sixteen_bit(samples))

    def speak_close(self, id: str | int) -> Answer:
        return self._run("speak/close", id)

    def pause(self) -> Answer:
        """Holds the speech that is sounding."""
        return self._run("pause")

    def resume(self) -> Answer:
        return self._run("resume")

    def stop(self, fade: float | None = None) -> Answer:
        """Interrupts speech and gesture, and drops waiting requests."""
        return self._run("stop", fade)

    # The body

    def walk(self, *where: Where, speed: float | None = None,
             distance: float | None = None) -> Action:
        """Walks to x, z; or to within `distance` of an object or a character, facing it."""
        return self._act(Progress("walk", self.name), "walk", *where, speed, distance)

    def route(self, *points: Where) -> Action:
        """Walks through these (x, z) without stopping."""
        return self._act(Progress("walk", self.name), "route", *points)

    def halt(self, fade: float | None = None) -> Answer:
        """Steps to a stop."""
        return self._run("halt", fade)

    def turn(self, *towards: Where) -> Action:
        """Turns on the spot: to a yaw, to x, z or to a name."""
        return self._act(Progress("turn", self.name), "turn", *towards)

    def sit(self, object: str) -> Action:
        return self._act(Progress("posture", self.name), "sit", object)

    def stand(self) -> Action:
        return self._act(Progress("posture", self.name), "stand")

    def place(self, x: float, y: float, z: float, yaw: float | None = None) -> Answer:
        """Puts the character there at once."""
        return self._run("place", x, y, z, yaw)

    def home(self, x: float, y: float, z: float, yaw: float | None = None) -> Answer:
        """Sets where reset() puts it."""
        return self._run("home", x, y, z, yaw)

    def reach(self, hand: str, *target: Where, grip: str | None = None) -> Action:
        """Brings the palm there, to "touch", "shake" or "offer"; no target releases."""
        return self._act(Progress("reach", self.name, hand), f"reach/{quote(hand)}", *target, grip)

    def point(self, hand: str, *target: Where) -> Action:
        """Points with the index finger; no target releases."""
        return self._act(Progress("reach", self.name, hand), f"point/{quote(hand)}", *target)

    def look(self, *target: Where) -> Answer:
        """Looks there; no target releases."""
        return self._run("look", *target)

    def nod(self, count: int | None = None) -> Answer:
        return self._run("nod", count)

    def alive(self, amount: float, fade: float | None = None) -> Answer:
        """Scales idle life; 0 is perfectly still."""
        return self._run("alive", amount, fade)

    # Blending

    def param(self, name: str, value: float, fade: float | None = None) -> Answer:
        """Sets a parameter of its blend trees and state machines."""
        return self._run(f"param/{quote(name)}", value, fade)

    def trigger(self, name: str) -> Answer:
        """Sets a state machine's trigger."""
        return self._run(f"trigger/{quote(name)}")

    def shape(self, name: str, weight: float | None = None, fade: float | None = None) -> Answer:
        """Holds a blendshape above all layers; no weight releases it."""
        return self._run(f"shape/{quote(name)}", weight, fade)

    def reset(self, fade: float | None = None) -> Answer:
        """Back to its configured state, as between two trials."""
        return self._run("reset", fade)


class SceneCommands(Commands[Answer, Action, Speech]):
    """Those of no one character, but for the few whose answer carries a value."""

    def object(self, id: str, *placement: Where) -> Answer:
        """Adds or moves an object: its centre, and then perhaps a quaternion, and then its size."""
        return self._run(f"object/{quote(id)}", *placement)

    def object_solid(self, id: str, flag: bool = True) -> Answer:
        """Characters walk round a solid object."""
        return self._run(f"object/{quote(id)}/solid", flag)

    def object_remove(self, id: str) -> Answer:
        return self._run(f"object/{quote(id)}/remove")

    def spawn(self, name: str, template: str) -> Answer:
        """Adds a copy of a configured character."""
        return self._run("spawn", name, template)

    def remove(self, name: str) -> Answer:
        """Removes a character."""
        return self._run("remove", name)

    def cue(self, name: str) -> Action:
        """Runs one of the configuration's cues."""
        return self._act(Progress("cue", "", name), f"cue/{quote(name)}")

    def cue_stop(self, name: str) -> Answer:
        return self._run(f"cue/{quote(name)}/stop")

    def mark(self, text: str) -> Answer:
        """Puts a note among the events, and so in the recording."""
        return self._run("mark", str(text))

    def reload(self) -> Answer:
        """Reads the configuration again."""
        return self._run("reload")

    def subscribe(self, port: int | None = None) -> Answer:
        """Sends events to a UDP port of this machine too. This connection has them already."""
        return self._run("subscribe", port)

    def subscribe_float(self, port: int) -> Answer:
        """Likewise, with times in single precision."""
        return self._run("subscribe/float", port)

    def unsubscribe(self, port: int | None = None) -> Answer:
        """Ends that. Without a port it ends this connection's events, which wait() needs."""
        return self._run("unsubscribe", port)
