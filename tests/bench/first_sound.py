"""Times how long speech takes to start sounding, and fails if it misses the target.

The whole wait is counted, so the lips' part in it is less. Name the program in $ANIMBLEND.
"""

import io
import pathlib
import random
import statistics
import sys
import tempfile
import threading
import time
import wave

ROOT = pathlib.Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "tests/e2e"), str(ROOT / "src/clients/python")]

import animblend  # noqa: E402
from harness import Daemon, configuration  # noqa: E402

RATE = 48000
PIECE_SECONDS = 0.02
TRIALS = 9
TARGET_MS = 150


def noise(seconds):
    return random.Random(1).randbytes(2 * round(RATE * seconds))


def sound_file():
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(noise(5))
    return file.getvalue()


def in_real_time(seconds):
    start = time.perf_counter()
    for i in range(round(seconds / PIECE_SECONDS)):
        time.sleep(max(start + i * PIECE_SECONDS - time.perf_counter(), 0))
        yield noise(PIECE_SECONDS)


def wait_ms(daemon, speak):
    """From the call until the event that goes with the first sample has come back."""
    speaker = threading.Thread(target=speak)
    start = time.perf_counter()
    speaker.start()
    next(each for each in daemon.events(timeout=5)
         if (each.name, each.state) == ("speech", "started"))
    waited = time.perf_counter() - start
    speaker.join()
    daemon.character("agent").stop(0)
    return waited * 1000


def main():
    with tempfile.TemporaryDirectory() as folder:
        config = pathlib.Path(folder, "bench.xml")
        config.write_text(configuration())
        process = Daemon(config)
        try:
            with animblend.connect(port=process.ports["osc"]) as daemon:
                agent, file = daemon.character("agent"), sound_file()
                ways = {"a file": lambda: agent.speak(file),
                        "a stream": lambda: agent.speak_stream(in_real_time(0.4), RATE)}
                medians = {name: statistics.median(wait_ms(daemon, speak) for _ in range(TRIALS))
                           for name, speak in ways.items()}
        finally:
            process.stop()
    for name, median in medians.items():
        print(f"{name}: median {median:.0f} ms")
    sys.exit(f"the target is {TARGET_MS} ms" if max(medians.values()) > TARGET_MS else 0)


if __name__ == "__main__":
    main()
