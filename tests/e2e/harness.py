"""Starts the program and talks to it."""

import contextlib
import json
import os
import pathlib
import select
import signal
import socket
import subprocess
import time
import urllib.request

import osc
import stream

ROOT = pathlib.Path(__file__).resolve().parents[2]
PROGRAM = pathlib.Path(os.environ.get("ANIMBLEND", ROOT / "build" / "animblend")).resolve()
# Wine turns SIGINT into Ctrl-C, but dies of SIGTERM.
STOP = signal.Signals[os.environ.get("ANIMBLEND_STOP_SIGNAL", "SIGTERM")]
HOST = "127.0.0.1"
TIMEOUT = 30
GRETA = '<greta fap="0" bap="0" audio="0" command="off"/>'
AGENT = f'<character name="agent">{GRETA}<face port="0"/></character>'


def configuration(body=None, root=""):
    """A whole document, with free ports for whichever of osc, stream and web `body` leaves out."""
    body = AGENT if body is None else body
    if "<animblend" in body:
        return body
    ports = "".join(
        f'<{name} port="0"/>' for name in ("osc", "stream", "web") if f"<{name}" not in body
    )
    return f'<animblend version="1" {root}>{ports}\n{body}\n</animblend>\n'


def run(*arguments, timeout=2 * TIMEOUT, **options):
    return subprocess.run(
        [PROGRAM, *map(str, arguments)],
        capture_output=True, encoding="utf-8", timeout=timeout, check=False, **options,
    )


def wait_until(condition, timeout=TIMEOUT):
    """Polls until `condition()` is true, and gives its value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.01)
    return value


def free_port():
    """A TCP port that was free a moment ago. Prefer port 0 wherever it can be used."""
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


class Daemon:
    """A running `serve` or `demo`. `ports` has the ready line's: "osc", "agent.bap" and so on."""

    def __init__(self, config, *arguments, command="serve", env=None, prefix=()):
        self.config = pathlib.Path(config)
        self._log = self.config.with_suffix(".log")
        self._clients = []
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [*prefix, PROGRAM, command, "--config", config, *map(str, arguments)],
                stdout=subprocess.PIPE, stderr=log, env={**os.environ, **(env or {})},
            )
        self.ports = self._read_ready_line()
        self.url = f"http://{HOST}:{self.ports.get('web')}"
        self._commands = None

    def _read_ready_line(self):
        ready = select.select([self.process.stdout], [], [], 2 * TIMEOUT)[0]
        line = self.process.stdout.readline().decode() if ready else ""
        if not line.startswith("animblend: ready"):
            self.process.kill()
            self.process.wait()
            raise AssertionError(f"the daemon did not start:\n{line}{self.log()}")
        fields = dict(word.rsplit("=", 1) for word in line.split()[2:])
        return {name: int(port) for name, port in fields.items() if name != "host"}

    def _keep(self, client):
        self._clients.append(client)
        return client

    def log(self):
        return self._log.read_text(encoding="utf-8")

    def stop(self):
        """Asks it to end, and gives its exit status."""
        self.process.send_signal(STOP)
        try:
            return self.process.wait(TIMEOUT)
        finally:
            self.process.kill()
            self.process.stdout.close()
            for client in self._clients:
                client.close()

    def osc(self, transport="udp", port="osc"):
        """A new osc.Client; `transport` is "udp", "tcp" or "slip"."""
        return self._keep(osc.Client((HOST, self.ports[port]), transport))

    def subscribe(self):
        """A new osc.Client that gets events."""
        client = self.osc("tcp")
        client.ok("/subscribe")
        return client

    def stream(self, transport="tcp", **options):
        """A new stream.Client; `transport` is "tcp" or "websocket"."""
        port = self.ports["web" if transport == "websocket" else "stream"]
        return self._keep(stream.Client((HOST, port), transport, **options))

    def ok(self, address, *arguments):
        """Runs a command that must succeed, and gives what follows the address in its answer."""
        self._commands = self._commands or self.osc("tcp")
        return self._commands.ok(address, *arguments)

    def get(self, path):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(self.url + path, timeout=TIMEOUT) as response:
            return response.read()

    def status(self):
        return json.loads(self.get("/status"))

    def run(self, command, *arguments):
        """Runs `send`, `say`, `watch` or the like against this daemon."""
        port = self.ports["stream" if command == "watch" else "osc"]
        return run(command, "--port", port, *arguments)

    def watch(self, seconds, *arguments):
        """What `watch` prints in that time, as dictionaries."""
        result = self.run("watch", "--seconds", seconds, *arguments)
        assert result.returncode == 0, result.stderr
        return [json.loads(line) for line in result.stdout.splitlines()]

    def proc_status(self, field):
        """A number from Linux's account of the process, such as "VmRSS" in KiB."""
        lines = pathlib.Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(field + ":"))

    def descriptors(self):
        """Threads open their event descriptors whenever they first run, so those are left out."""
        count = 0
        for entry in pathlib.Path(f"/proc/{self.process.pid}/fd").iterdir():
            with contextlib.suppress(FileNotFoundError):
                count += os.readlink(entry) != "anon_inode:[eventfd]"
        return count
