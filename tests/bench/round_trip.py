"""Times a command's round trip from the Python package, and fails if it misses the target.

Name the program in $ANIMBLEND.
"""

import asyncio
import pathlib
import statistics
import sys
import tempfile
import time

ROOT = pathlib.Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "tests/e2e"), str(ROOT / "src/clients/python")]

import animblend  # noqa: E402
from harness import Daemon, configuration  # noqa: E402

CALLS = 5000
TARGET_US = 1000


def blocking(port):
    with animblend.connect(port=port) as daemon:
        agent = daemon.character("agent")
        for _ in range(CALLS):
            start = time.perf_counter()
            agent.look(0, 1.6, 2)
            yield time.perf_counter() - start


async def with_asyncio(port):
    seconds = []
    async with animblend.aio.connect(port=port) as daemon:
        agent = daemon.character("agent")
        for _ in range(CALLS):
            start = time.perf_counter()
            await agent.look(0, 1.6, 2)
            seconds.append(time.perf_counter() - start)
    return seconds


def report(name, seconds):
    percentiles = [each * 1e6 for each in statistics.quantiles(seconds, n=100)]
    print(f"{name}: median {percentiles[49]:.0f} us, 99th percentile {percentiles[98]:.0f} us")
    return percentiles[49]


def main():
    with tempfile.TemporaryDirectory() as folder:
        config = pathlib.Path(folder, "bench.xml")
        config.write_text(configuration())
        daemon = Daemon(config)
        try:
            medians = [report("blocking", list(blocking(daemon.ports["osc"]))),
                       report("asyncio", asyncio.run(with_asyncio(daemon.ports["osc"])))]
        finally:
            daemon.stop()
    sys.exit(f"the target is {TARGET_US} us" if max(medians) > TARGET_US else 0)


if __name__ == "__main__":
    main()
