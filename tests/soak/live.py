"""live.py [SECONDS]: runs the daemon while GRETA and every kind of client come and go.

It fails unless descriptors and memory end as they were after the first fifth.
"""

import contextlib
import pathlib
import sys
import tempfile
import time

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "e2e"))

import greta  # noqa: E402
import osc  # noqa: E402
import stream  # noqa: E402
from harness import HOST, ROOT, Daemon, configuration, wait_until  # noqa: E402

ALLOWED_GROWTH_KIB = 4096
ROUNDS_PER_RELOAD = 20
DOCUMENT = (ROOT / "config/demo/demo.xml").read_bytes()


def run_round(daemon, stand_in, number):
    def join(client):
        return clients.enter_context(contextlib.closing(client))

    def address(name):
        return HOST, daemon.ports[name]

    with contextlib.ExitStack() as clients:
        bap = join(greta.Pusher(daemon.ports["agent.bap"]))
        audio = join(greta.Pusher(daemon.ports["agent.audio"]))
        stand_in.on_command = lambda command: answer(command, bap, audio)
        join(stream.Client(address("stream"), receive_buffer=4096))  # never reads
        renderer = join(stream.Client(address("web"), "websocket"))
        commands = join(osc.Client(address("osc"), ("udp", "tcp", "slip")[number % 3]))
        commands.ok("/subscribe")
        commands.ok("/spawn", f"guest{number}", "agent")
        commands.ok("/character/agent/walk", number % 3, number % 2)
        commands.error("/character/agent/fml", "<bml>")
        join(osc.Client(address("agent.face"))).send("/avatar/parameters/v2/JawOpen", number % 2)
        commands.ok("/character/agent/fml", DOCUMENT, f"r{number}")
        renderer.next(stream.EVENT, subject=f"r{number}", state="finished")
        commands.ok("/remove", f"guest{number}")
        commands.ok("/unsubscribe")
        assert daemon.get("/metrics") and daemon.get("/")
        if number % ROUNDS_PER_RELOAD == 0:
            commands.ok("/reload")
    stand_in.drop_connections()


def answer(command, bap, audio):
    if command.type == "animID" and not command.name.startswith("ab-hush-"):
        clock_ms = int(time.monotonic() * 1000) % 10**9
        first = clock_ms // greta.FRAME_MS + 1
        frames = [(first + i, {greta.LEFT_ELBOW: 2000 * i}) for i in range(10)]
        bap.send(greta.frames_message(greta.BAP, f"{command.name}_1", clock_ms, frames))
        audio.send(greta.audio_message(command.name, first, 0.4))


def measure(daemon):
    """Once the clients have gone, and the daemon is back on the command port."""
    def has_settled():
        status = daemon.status()
        link = status["greta"][0]
        open_now = [link[name]["connections"] for name in ("bap", "audio", "command")]
        return not status["clients"] and open_now == [0, 0, 1]
    wait_until(has_settled)
    time.sleep(1)
    return daemon.descriptors(), daemon.proc_status("VmRSS")


def soak(daemon, stand_in, seconds):
    start, rounds, figures = time.monotonic(), 0, []
    for fifth in range(1, 6):
        while time.monotonic() - start < seconds * fifth / 5:
            run_round(daemon, stand_in, rounds)
            rounds += 1
        figures.append(measure(daemon))
        print(f"{time.monotonic() - start:4.0f} s, {rounds} rounds: %d descriptors, %d KiB resident"
              % figures[-1], flush=True)
    assert figures[-1][0] <= figures[0][0], "descriptors grew"
    assert figures[-1][1] <= figures[0][1] + ALLOWED_GROWTH_KIB, "memory grew"


def main():
    with tempfile.TemporaryDirectory() as folder, greta.CommandPort() as stand_in:
        config = pathlib.Path(folder, "soak.xml")
        config.write_text(configuration(
            f'<character name="agent"><greta fap="0" bap="0" audio="0" command="{stand_in.port}"/>'
            '<face port="0"/></character>'))
        daemon = Daemon(config, "--record", pathlib.Path(folder, "soak.abrec"))
        try:
            soak(daemon, stand_in, float(sys.argv[1]) if len(sys.argv) > 1 else 600)
        finally:
            status = daemon.stop()
        assert status == 0, daemon.log()


if __name__ == "__main__":
    main()
