"""The Godot addon in Godot's editor build: the one that $GODOT names, or tests/setup/godot.sh's."""
import json
import os
import shutil
import subprocess

from harness import PROGRAM, ROOT, TIMEOUT

from .engine import Engine
from .sockets import WebSocketPeer, listen

GODOT = os.environ.get("GODOT", PROGRAM.parent / "godot/godot")


def declare_classes(project):
    """Gives the project classes of its own, which would hide any of the addon's of those names."""
    entries = []
    for name in ("Avatar", "Body", "Event", "Fade", "Frame", "Request", "Room", "Session", "Slot"):
        (project / f"tests/{name}.gd").write_text(f"class_name {name}\nextends Node\n")
        entries.append({"base": "Node", "class": name, "icon": "", "is_abstract": False,
                        "is_tool": False, "language": "GDScript", "path": f"res://tests/{name}.gd"})
    (project / ".godot").mkdir(exist_ok=True)
    (project / ".godot/global_script_class_cache.cfg").write_text(f"list={json.dumps(entries)}\n")


class Godot(Engine):
    handedness = 1
    full_weights = (1, 1)
    sound_tolerance = 0.1  # the output's latency is made up for, and is in the figure
    peer = WebSocketPeer
    port_name = "web"

    def __init__(self, folder):
        assert shutil.which(GODOT), f"there is no {GODOT}: run tests/setup/godot.sh BUILD_FOLDER"
        self.project = folder / "project"
        self.command = [GODOT, "--headless", "--path", self.project]
        self.environment = os.environ | {
            f"XDG_{kind}_HOME": str(folder / kind) for kind in ("CONFIG", "DATA", "CACHE")}
        shutil.copytree(ROOT / "src/clients/godot", self.project)
        shutil.copytree(ROOT / "tests/engines/godot", self.project / "tests")
        declare_classes(self.project)
        self.run("--script", "tests/strict.gd")
        with listen() as listener, open(folder / "errors", "w") as errors:
            self.process = subprocess.Popen(
                [*self.command, "--max-fps", "60", "tests/remote.tscn",
                 "--", f"ws://127.0.0.1:{listener.getsockname()[1]}"],
                stdout=subprocess.DEVNULL, stderr=errors, env=self.environment)
            self.errors = open(errors.name, errors="replace")
            listener.settimeout(TIMEOUT)
            try:
                self.control = WebSocketPeer(listener.accept()[0])
            except OSError:
                log = self.errors.read()
                self.close()
                raise AssertionError(f"Godot did not start:\n{log}") from None
        self.control.socket.settimeout(TIMEOUT)

    def run(self, *arguments):
        """Runs another Godot on the project, to its end."""
        return subprocess.run([*self.command, *arguments], env=self.environment, check=True,
                              capture_output=True, encoding="utf-8", timeout=10 * TIMEOUT)

    def close(self):
        self.process.kill()
        self.process.wait()
        self.errors.close()

    def exchange(self, request):
        self.control.send(request.encode())
        try:
            return self.control.receive()
        finally:
            log = self.errors.read()
            assert "ERROR" not in log, log

    @staticmethod
    def spell(name):
        return name

    @staticmethod
    def role_name(role):
        return role[0].upper() + role[1:]

    def settings(self, **settings):
        return settings

    def call(self, method, *arguments):
        self.ask("invoke", method, arguments)
