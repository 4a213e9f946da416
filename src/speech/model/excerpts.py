"""Batches of training speech, changed to sound like other people, rooms and microphones."""
import random
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from scipy.signal import resample_poly  # type: ignore[import]
from torch import Tensor
from torch.nn import functional

from corpus import VOICES, Voice
from features import BANDS, FRAME_RATE, RATE, filter_bank, normalise, spectra
from phones import SILENCE

EXCERPTS, FRAMES = 12, 400  # of a batch
WARPS = np.geomspace(0.82, 1.25, 41)
TEMPOS = (0.8, 1.4)
ECHO_FRAMES, LONGEST_LEAD = 40, 40
NOISE_SECONDS = 60


class Recording(NamedTuple):
    """All that one voice said."""
    spectra: Tensor
    classes: Tensor


def record(voice: Voice, seed: int) -> Recording:
    rng = random.Random(f"{seed} {voice.name}")
    powers, classes, frames = [], [], 0
    for sound, rate, phones in voice.speak(rng):
        sound = resample_poly(sound, RATE, rate) / np.abs(sound).max()
        pause = round(rng.uniform(0, 0.5) * RATE)
        power = spectra(np.pad(sound, (0, pause)).astype(np.float32))
        ends = np.maximum.accumulate([end for end, _ in phones])
        index = np.searchsorted(ends, np.arange(len(power)) / FRAME_RATE, "right")
        powers.append(power.bfloat16())
        classes.append(torch.tensor([number for _, number in phones] + [SILENCE])[index.tolist()])
        frames += len(power)
        if frames >= voice.minutes * 60 * FRAME_RATE:
            break
    return Recording(torch.cat(powers), torch.cat(classes))


def load(voice: Voice, seed: int, cache: Path) -> Recording:
    path = cache / f"{voice.name}-{seed}.pt"
    if not path.exists():
        torch.save(tuple(record(voice, seed)), path)
    return Recording(*torch.load(path))


def onsets_of(classes: Tensor) -> list[int]:
    """The last frame of each pause."""
    return torch.nonzero((classes[:-1] == SILENCE) & (classes[1:] != SILENCE))[:, 0].tolist()


def uniform(low: float, high: float) -> Tensor:
    """A value for each excerpt."""
    return low + (high - low) * torch.rand(EXCERPTS, 1, 1)


def sometimes(chance: float) -> Tensor:
    return (torch.rand(EXCERPTS, 1, 1) < chance).float()


def from_decibels(decibels: Tensor) -> Tensor:
    return torch.exp(decibels * (np.log(10) / 10))


def field(band_knots: int, frame_knots: int) -> Tensor:
    """Smooth random values of about unit size, by excerpt, band and frame."""
    size = (BANDS if band_knots > 1 else 1, FRAMES if frame_knots > 1 else 1)
    knots = torch.randn(EXCERPTS, 1, band_knots, frame_knots)
    smooth: Tensor = functional.interpolate(knots, size, mode="bilinear", align_corners=True)
    return smooth[:, 0]


def reverberate(power: Tensor) -> Tensor:
    ages = torch.arange(ECHO_FRAMES, 0, -1)
    tail = from_decibels(uniform(-28, -7) - uniform(0.8, 4) * ages) * sometimes(0.6)
    echo = functional.conv1d(functional.pad(power.transpose(0, 1), (ECHO_FRAMES, -1)), tail,
                             groups=EXCERPTS).transpose(0, 1)
    return power + echo * from_decibels(3 * field(BANDS // 2, FRAMES // 2))


def channel() -> Tensor:
    """The gain of each band: any microphone, and at times a telephone line or a dead band."""
    band = torch.arange(BANDS)[None, :, None]
    loss = (sometimes(0.2) * 15 * (band - uniform(23, 31)).clamp(min=0)
            + sometimes(0.25) * 8 * (uniform(0, 5) - band).clamp(min=0)
            + sometimes(0.2) * 25 * ((band - uniform(0, BANDS)).abs() < 1.5))
    return from_decibels(4 * field(2, 1) + 4 * field(7, 1) - loss)


class Excerpts:
    """Draws on torch's random numbers, and on its own."""

    def __init__(self, seed: int, cache: Path) -> None:
        self.rng = random.Random(seed)
        self.recordings = [load(voice, seed, cache) for voice in VOICES]
        self.onsets = [onsets_of(recording.classes) for recording in self.recordings]
        self.banks = [filter_bank(float(warp)) for warp in WARPS]
        white = (spectra(torch.randn(NOISE_SECONDS * RATE).numpy()) @ filter_bank()).T
        self.noise = white / white.mean(1, keepdim=True) / BANDS

    def cut(self) -> tuple[Tensor, Tensor]:
        """Band powers and classes of one excerpt, at another pitch and a wandering tempo."""
        number = self.rng.choices(range(len(VOICES)), [voice.share for voice in VOICES])[0]
        recording = self.recordings[number]
        wander = torch.randn(FRAMES // 10).mul(0.2).exp().repeat_interleave(10)
        places = (wander * self.rng.uniform(*TEMPOS)).cumsum(0)
        length = int(places[-1]) + 2
        start = self.rng.randrange(len(recording.classes) - length)
        if self.rng.random() < 0.6:  # most sounds begin shortly before their first word
            start = self.rng.choice(self.onsets[number]) - self.rng.randint(0, LONGEST_LEAD)
            start = min(max(start, 0), len(recording.classes) - length)
        power = recording.spectra[start:start + length].float() @ self.rng.choice(self.banks)
        before = places.long()
        power = torch.lerp(power[before], power[before + 1], (places - before)[:, None])
        classes = recording.classes[start + places.round().long()]
        if self.rng.random() < 0.2:  # a sound may begin with a long silence, or be nothing else
            pauses = torch.nonzero(classes == SILENCE)[:, 0].tolist()
            end = FRAMES if self.rng.random() < 0.15 else self.rng.choice(pauses or [0])
            power[:end], classes[:end] = 0, SILENCE
        return power.T, classes

    def hiss(self) -> Tensor:
        """Noise of some colour, with a summed power of about 1."""
        starts = [self.rng.randrange(self.noise.shape[1] - FRAMES) for _ in range(EXCERPTS)]
        colour = from_decibels(7 * field(2, 1) + 4 * field(6, 1))
        white = torch.stack([self.noise[:, start:start + FRAMES] for start in starts])
        return white * colour / colour.mean(1, keepdim=True)

    def batch(self) -> tuple[Tensor, Tensor]:
        powers, classes = map(torch.stack, zip(*(self.cut() for _ in range(EXCERPTS))))
        power = powers * from_decibels(2.5 * field(8, FRAMES // 8) + 3 * field(1, FRAMES // 25))
        loudness = power.sum(1, keepdim=True).mean(2, keepdim=True).clamp(min=1)
        breaths = field(1, FRAMES // 25).clamp(0, 1).square() * (classes == SILENCE)[:, None]
        power += self.hiss() * breaths * loudness * from_decibels(uniform(-45, -18))
        restless = from_decibels(uniform(0, 4) * field(5, FRAMES // 15))
        noise = self.hiss() * restless * loudness * from_decibels(uniform(-50, -8))
        power = (reverberate(power) + noise * sometimes(0.85)) * channel()
        return normalise(power * from_decibels(uniform(-40, 0))), classes
