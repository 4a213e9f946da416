#!/usr/bin/python3
"""Trains the net that tells visemes from sound, and writes weights.bin beside this script.

NOTICE lists the Debian 12 packages that it needs. With the same packages, seed and kind of
processor, it writes the same bytes."""
import argparse
import tempfile
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from excerpts import Excerpts
from features import INPUTS
from phones import CLASSES

# src/speech/net.c has the same shape.
CHANNELS, WIDTH, DILATIONS = 64, 3, (1, 2, 4, 8)
DELAY_FRAMES = 6
OUTPUTS = len(CLASSES) + 1  # the last says whether the lips round during the delay

SEED, BATCHES, PEAK_RATE, WEIGHT_DECAY = 1, 10000, 0.006, 0.05
MOST_VISIBLE = ("PP", "FF", "O", "U")  # these count double


class Layer(nn.Module):
    """A convolution over the past, which is zeros before the start."""

    def __init__(self, inputs: int, dilation: int) -> None:
        super().__init__()
        self.past = (WIDTH - 1) * dilation
        self.convolution = nn.Conv1d(inputs, CHANNELS, WIDTH, dilation=dilation, bias=False)
        self.norm = nn.BatchNorm1d(CHANNELS, momentum=0.02)

    def forward(self, values: Tensor) -> Tensor:
        return torch.relu(self.norm(self.convolution(functional.pad(values, (self.past, 0)))))

    def numbers(self) -> list[Tensor]:
        """Biases, then weights by tap, input and output, with the normalisation folded in."""
        norm = self.norm
        assert norm.running_var is not None and norm.running_mean is not None
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        return [norm.bias - gain * norm.running_mean,
                self.convolution.weight.permute(2, 1, 0) * gain]


class Net(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = Layer(INPUTS, 1)
        self.residuals = [Layer(CHANNELS, dilation) for dilation in DILATIONS]
        self.registered = nn.ModuleList(self.residuals)
        self.last = nn.Conv1d(CHANNELS, OUTPUTS, 1)

    def forward(self, inputs: Tensor) -> Tensor:
        values = self.first(inputs)
        for layer in self.residuals:
            values = values + layer(values)
        scores: Tensor = self.last(values)
        return scores

    def to_bytes(self) -> bytes:
        assert self.last.bias is not None
        parts = [part for layer in [self.first, *self.residuals] for part in layer.numbers()]
        parts += [self.last.bias, self.last.weight.permute(2, 1, 0)]
        return b"".join(part.detach().numpy().astype("<f4").tobytes() for part in parts)


def loss_of(scores: Tensor, classes: Tensor) -> Tensor:
    importance = torch.tensor([2.0 if name in MOST_VISIBLE else 1.0 for name in CLASSES])
    rounded = (classes >= CLASSES.index("O")).float()
    rounds_soon = rounded[:, 1:].unfold(1, DELAY_FRAMES, 1).amax(2)
    delayed = scores[:, :, DELAY_FRAMES:]
    return (functional.cross_entropy(delayed[:, :-1], classes[:, :-DELAY_FRAMES], importance)
            + functional.binary_cross_entropy_with_logits(delayed[:, -1], rounds_soon) / 2)


def train(excerpts: Excerpts, batches: int) -> Net:
    net = Net()
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, PEAK_RATE, batches, pct_start=0.15)
    for batch in range(batches):
        inputs, classes = excerpts.batch()
        loss = loss_of(net(inputs), classes)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        if batch % 250 == 0:
            print(f"batch {batch} of {batches}: loss {loss.item():.3f}", flush=True)
    return net


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--batches", type=int, default=BATCHES)
    parser.add_argument("--cache", type=Path, help="a folder that keeps the speech between runs")
    parser.add_argument("--output", type=Path, default=Path(__file__).with_name("weights.bin"))
    options = parser.parse_args()
    torch.set_num_threads(1)  # sums then have one order
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    with tempfile.TemporaryDirectory() as scratch:
        cache = options.cache or Path(scratch)
        cache.mkdir(parents=True, exist_ok=True)
        excerpts = Excerpts(options.seed, cache)
    options.output.write_bytes(train(excerpts, options.batches).to_bytes())


if __name__ == "__main__":
    main()
