"""eSpeak NG's library, which unlike its program tells when each phoneme begins."""
import ctypes
from typing import Any

import numpy as np
from numpy.typing import NDArray

SYNCHRONOUS, PHONEME_EVENTS_IN_IPA, BY_CHARACTER, UTF8 = 2, 3, 1, 1
END_OF_EVENTS, PHONEME_EVENT = 0, 7
RATE_PARAMETER, PITCH_PARAMETER = 1, 3
LONGEST_CLOSURE_SECONDS, QUIET = 0.1, 0.002


class Event(ctypes.Structure):
    _fields_ = [("type", ctypes.c_int), ("message", ctypes.c_uint), ("position", ctypes.c_int),
                ("length", ctypes.c_int), ("milliseconds", ctypes.c_int), ("sample", ctypes.c_int),
                ("data", ctypes.c_void_p), ("name", ctypes.c_char * 8)]


Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.POINTER(Event))


class Espeak:
    """A process may have only one."""

    def __init__(self) -> None:
        self.library = ctypes.CDLL("libespeak-ng.so.1")
        self.rate: int = self.library.espeak_Initialize(SYNCHRONOUS, 0, None, PHONEME_EVENTS_IN_IPA)
        self.samples = bytearray()
        self.starts: list[tuple[float, str]] = []
        self.callback = Callback(self.receive)
        self.library.espeak_SetSynthCallback(self.callback)

    def receive(self, samples: int, count: int, events: Any) -> int:
        if count > 0:
            self.samples += ctypes.string_at(samples, 2 * count)
        for event in events:
            if event.type == END_OF_EVENTS:
                break
            if event.type == PHONEME_EVENT:
                name = event.name.decode(errors="ignore")
                if not name.startswith("("):  # a change of language
                    self.starts.append((event.milliseconds / 1000, name or "_"))
        return 0

    def closure_start(self, sound: NDArray[np.float32], start: float) -> float:
        """A stop's event comes at its burst, but the lips met where the silence before it began."""
        first = max(round((start - LONGEST_CLOSURE_SECONDS) * self.rate), 0)
        loud = np.flatnonzero(np.abs(sound[first:round(start * self.rate)]) > QUIET)
        return float(first + loud[-1]) / self.rate if len(loud) else start

    def speak(self, text: str, voice: str, words_a_minute: int,
              pitch: int) -> tuple[NDArray[np.float32], list[tuple[float, str]]]:
        """Gives the sound, and each phone with its end in seconds."""
        self.samples, self.starts = bytearray(), [(0, "_")]
        if self.library.espeak_SetVoiceByName(voice.encode()) != 0:
            raise RuntimeError(f"eSpeak NG has no voice {voice}")
        self.library.espeak_SetParameter(RATE_PARAMETER, words_a_minute, 0)
        self.library.espeak_SetParameter(PITCH_PARAMETER, pitch, 0)
        data = text.encode()
        self.library.espeak_Synth(data, ctypes.c_size_t(len(data) + 1), 0, BY_CHARACTER, 0, UTF8,
                                  None, None)
        sound = np.frombuffer(self.samples, np.int16).astype(np.float32) / 32768
        ends = [self.closure_start(sound, start) for start, _ in self.starts[1:]]
        ends.append(len(sound) / self.rate)
        return sound, [(end, name) for end, (_, name) in zip(ends, self.starts)]
