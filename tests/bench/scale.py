"""scale.py LIBRARY: what a crowd costs a real daemon in memory and in loading, seen from outside.

LIBRARY is a .gltf avatar with at least 12 clips. Name the program in $ANIMBLEND.
"""

import contextlib
import itertools
import json
import pathlib
import random
import sys
import tempfile
import threading
import time

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "e2e"))

from harness import Daemon, configuration  # noqa: E402

FEW, MANY = 1000, 3000
LAYERS = ('<layer name="a" motion="{}"/><layer name="b" motion="{}" mask="Arms" weight="0.5"/>'
          '<layer name="c" motion="{}" blend="additive" weight="0.5"/>')


def discard(connection):
    with contextlib.suppress(OSError):
        while connection.recv(1 << 20):
            pass


def cpu_seconds(daemon):
    threads = pathlib.Path(f"/proc/{daemon.process.pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


def measure(insides, avatar="", walks=False):
    """The CPU seconds until it is ready, and its resident KiB after a second of streaming."""
    characters = "".join(
        f'<character name="c{i}" x="{i % 50 * 3}" z="{i // 50 * 3}" {avatar}>{inside}</character>'
        for i, inside in enumerate(insides))
    with tempfile.TemporaryDirectory() as folder:
        config = pathlib.Path(folder, "bench.xml")
        config.write_text(configuration(characters))
        daemon = Daemon(config)
        try:
            seconds = cpu_seconds(daemon)
            for i in range(len(insides) if walks else 0):
                daemon.ok(f"/character/c{i}/walk", i % 50 * 3, 500)
                daemon.ok(f"/character/c{i}/look", 0, 1, 1000)
            threading.Thread(target=discard, args=(daemon.stream().socket,), daemon=True).start()
            time.sleep(1)
            return seconds, daemon.proc_status("VmRSS")
        finally:
            daemon.stop()


def report_growth(name, inside, walks=False):
    few, many = (measure([inside] * count, walks=walks)[1] for count in (FEW, MANY))
    print(f"{name}: {(many - few) / (MANY - FEW):.1f} KiB for each further character")


def report_loading(library):
    names = [clip["name"] for clip in json.loads(library.read_bytes())["animations"]]
    choices = random.Random(1).sample(list(itertools.permutations(names, 3)), FEW)

    def inside(choice):
        clips = (f'<clips file="{library}" clip="{clip}" name="m{i}"/>'
                 for i, clip in enumerate(choice))
        return "".join(clips) + LAYERS.format("m0", "m1", "m2")

    for name, chosen in ("alike", choices[:1] * FEW), ("differing", choices):
        seconds, kib = measure([inside(each) for each in chosen], f'avatar="{library}"')
        print(f"{FEW} {name}: {seconds:.2f} s of CPU to load, {kib / 1024:.0f} MiB")


if __name__ == "__main__":
    report_growth("looping", LAYERS.format("idle", "walk", "wave"))
    report_growth("embodied", "<alive/>", walks=True)
    report_loading(pathlib.Path(sys.argv[1]).resolve())
