"""Running bake and log, and reading what they write."""

import csv
import json
import math
import struct
import subprocess
import sys
import wave

from harness import PROGRAM, ROOT, run

DEMO = ROOT / "config" / "demo" / "push-demo.abrec"


def write(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def write_tone(path, seconds, rate=16000):
    """Gives the samples, none of which is 0."""
    samples = [int(4000 * math.sin(i * 0.1)) + 5000 for i in range(int(seconds * rate))]
    with wave.open(str(path), "wb") as out:
        out.setparams((1, 2, rate, 0, "NONE", ""))
        out.writeframes(struct.pack(f"<{len(samples)}h", *samples))
    return samples


def read(path):
    """A .jsonl's lines, a .csv's rows, or a .wav's rate and samples."""
    if path.suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as table:
            return list(csv.DictReader(table))
    if path.suffix == ".wav":
        with wave.open(str(path)) as sound:
            data = sound.readframes(sound.getnframes())
            return sound.getframerate(), list(struct.unpack(f"<{len(data) // 2}h", data))
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def make(command, out, *arguments, status=0, says=""):
    """Runs `bake` or `log`, and reads its output. Standard error has `says`, or else nothing."""
    result = run(command, *arguments, "-o", out)
    errors = "".join(line for line in result.stderr.splitlines() if "animblend: baked" not in line)
    assert result.returncode == status and (says in errors if says else not errors), errors
    return read(out)


def frames(lines, character=None):
    return [line for line in lines
            if line["type"] == "frame" and character in (None, line["character"])]


def events(lines, *names):
    return [line for line in lines if line["type"] == "event" and line["name"] in names]


def peak_mib(*arguments):
    """Runs the program, and gives its status, standard error and peak memory."""
    # A child's peak starts from its parent's, so the parent is a small one.
    parent = ("import os, sys; _, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], "
              "sys.argv[1:]), 0); print(usage.ru_maxrss); "
              "sys.exit(os.waitstatus_to_exitcode(status))")
    result = subprocess.run([sys.executable, "-Sc", parent, PROGRAM, *map(str, arguments)],
                            capture_output=True, text=True, check=False)
    return result.returncode, result.stderr, int(result.stdout.split()[-1]) / 1024
