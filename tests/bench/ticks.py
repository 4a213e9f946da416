"""ticks.py [RUNS]: the daemon's tick lateness beside a bare timerfd loop's, and its idle wake-ups.

Build with -DANIMBLEND_TESTS=ON, and name the program in $ANIMBLEND. One run takes a minute.
"""

import contextlib
import pathlib
import statistics
import subprocess
import sys
import tempfile
import threading
import time

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "e2e"))

import greta  # noqa: E402
from harness import PROGRAM, Daemon, configuration  # noqa: E402

BARE_TIMER = PROGRAM.parent / "tests/bare_timer"
TICKS = 1024  # as many as the status looks back over
IDLE_SECONDS = 7
HEARTBEAT_SECONDS = 0.7  # GRETA's, on each of its three connections


@contextlib.contextmanager
def running(root=""):
    with tempfile.TemporaryDirectory() as folder:
        config = pathlib.Path(folder, "bench.xml")
        config.write_text(configuration(root=root))
        daemon = Daemon(config)
        try:
            yield daemon
        finally:
            daemon.stop()


def discard(connection):
    with contextlib.suppress(OSError):
        while connection.recv(1 << 16):
            pass


def lateness_us(rate):
    """The medians and 99th percentiles of both, over the same seconds."""
    with running(f'rate="{rate}"') as daemon:
        threading.Thread(target=discard, args=(daemon.stream().socket,), daemon=True).start()
        output = subprocess.check_output([BARE_TIMER, str(rate), str(TICKS)])
        ours = daemon.status()["ticks"]["lateness"]
    bare = sorted(map(float, output.split()))
    seconds = ours["median"], bare[(TICKS - 1) // 2], ours["p99"], bare[(TICKS - 1) * 99 // 100]
    return [value * 1e6 for value in seconds]


def wake_ups(daemon):
    threads = pathlib.Path(f"/proc/{daemon.process.pid}/task").glob("*/status")
    lines = (line for status in threads for line in status.read_text().splitlines())
    return sum(int(line.split()[1]) for line in lines if line.startswith("voluntary_ctxt"))


def print_idle(streams):
    with running() as daemon, contextlib.ExitStack() as stack:
        pushers = [stack.enter_context(greta.Pusher(daemon.ports[f"agent.{s}"])) for s in streams]
        time.sleep(2)
        before, beats = wake_ups(daemon), round(IDLE_SECONDS / HEARTBEAT_SECONDS)
        for _ in range(beats):
            for pusher in pushers:
                pusher.call(greta.HEARTBEAT)
            time.sleep(HEARTBEAT_SECONDS)
        print(f"idle for {IDLE_SECONDS} s with {beats * len(pushers)} heartbeats from GRETA: "
              f"{wake_ups(daemon) - before} wake-ups")


def main():
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 1
    print("lateness in microseconds, with one renderer; the median of", runs, "runs")
    print("rate   median   bare      p99     bare  ratio")
    for rate in (60, 90, 120):
        figures = [statistics.median(each) for each in zip(*map(lateness_us, [rate] * runs))]
        print("%4d %8.0f %6.0f %8.0f %8.0f %6.2f" % (rate, *figures, figures[2] / figures[3]))
    print_idle([])
    print_idle(["fap", "bap", "audio"])


if __name__ == "__main__":
    main()
