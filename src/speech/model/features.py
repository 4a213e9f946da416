"""What the net hears. src/speech/features.c computes the same, a frame at a time."""
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

RATE, HOP, WINDOW, FFT, BANDS = 16000, 160, 400, 512, 32
FRAME_RATE = RATE // HOP
INPUTS = 2 * BANDS
LOWEST_HZ, HIGHEST_HZ = 80, 6800  # above this, resamplers and codecs differ

LEAST_PEAK = 1e-4  # of the bands' summed power: about -80 dB of a full-scale sine's
PEAK_DECAY = 0.007  # of its logarithm, a frame: 3 dB a second
FLOOR = 1e-6  # of the peak
MEAN_FRAMES = 300
PRIOR_FRAMES, BELOW_PEAK = 8, 6  # what stands for the mean until there is one
SCALE = 0.25


def spectra(sound: NDArray[np.float32]) -> Tensor:
    """Power by frame and frequency. Frame k is centred on sample k * HOP."""
    found = torch.stft(torch.from_numpy(sound), FFT, HOP, WINDOW, torch.hann_window(WINDOW),
                       pad_mode="constant", return_complex=True)
    return (found.real.square() + found.imag.square()).T


def mel(hertz: Tensor) -> Tensor:
    return torch.log1p(hertz / 700)


def filter_bank(warp: float = 1) -> Tensor:
    """Triangles by frequency and band, which hear every frequency `warp` times as high."""
    low, high = mel(torch.tensor([LOWEST_HZ, HIGHEST_HZ]))
    place = (mel(torch.arange(FFT // 2 + 1) * warp * RATE / FFT) - low) / (high - low) * (BANDS + 1)
    return torch.relu(1 - (place[:, None] - torch.arange(1, BANDS + 1)).abs())


def normalise(power: Tensor) -> Tensor:
    """From band powers by excerpt, band and frame to inputs that ignore level and microphone."""
    frames = torch.arange(power.shape[2])
    total = power.sum(1, keepdim=True)
    decay = frames * PEAK_DECAY
    log_peak = (total.clamp(min=LEAST_PEAK).log() + decay).cummax(2).values - decay
    floor = FLOOR * log_peak.exp()
    bands = (power + floor).log()

    # A running mean in which each frame counts by its amplitude, so that pauses hardly do.
    growth = torch.exp(frames / MEAN_FRAMES)
    weight = total.sqrt() * growth
    prior = PRIOR_FRAMES * (log_peak / 2).exp() * growth
    mean = (((weight * bands).cumsum(2) + prior * (log_peak - BELOW_PEAK))
            / (weight.cumsum(2) + prior))

    # In a sound's first word the mean is that word's own, and the peak is the better measure.
    return SCALE * torch.cat([bands - mean, bands - (log_peak - BELOW_PEAK)], 1)
