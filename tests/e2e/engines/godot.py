"""The Godot addon in Godot 4: a `godot` on PATH, or else the web build in headless Chromium."""
import functools
import hashlib
import http.server
import json
import os
import shutil
import signal
import struct
import subprocess
import threading
import urllib.parse

from harness import ROOT, TIMEOUT

from .engine import Engine
from .sockets import WebSocketPeer, listen

HARNESS = ROOT / "tests/engines/godot"
# Only a debug build of Godot, such as its editor, has the warnings. The harness is exempt.
OVERRIDE = """[application]
run/main_scene="res://tests/remote.tscn"
[debug]
gdscript/warnings/untyped_declaration=2
gdscript/warnings/unsafe_property_access=2
gdscript/warnings/unsafe_method_access=2
gdscript/warnings/unsafe_cast=2
gdscript/warnings/unsafe_call_argument=2
gdscript/warnings/exclude_addons=false
gdscript/warnings/directory_rules={"res://addons": 1, "res://tests": 0}
[display]
window/size/viewport_width=32
window/size/viewport_height=32
"""
CHROMIUM_FLAGS = [
    "--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic",
    "--no-first-run", "--disable-background-networking", "--disable-component-update",
    "--disable-sync", "--autoplay-policy=no-user-gesture-required", "--mute-audio",
] + ["--no-sandbox"] * (os.geteuid() == 0)


def pack(project):
    """The folder as an uncompressed PCK of format 2."""
    files = {f"res://{path.relative_to(project)}".encode(): path.read_bytes()
             for path in project.rglob("*") if path.is_file()}
    index = data = b""
    for name, content in files.items():
        name += bytes(-len(name) % 4)
        index += struct.pack(f"<I{len(name)}sQQ16sI", len(name), name, len(data), len(content),
                             hashlib.md5(content).digest(), 0)
        data += content
    header = struct.Struct("<4s5IQ64xI")
    return header.pack(b"GDPC", 2, 4, 4, 0, 0, header.size + len(index), len(files)) + index + data


def declare_classes(project):
    """Gives the project classes of its own, which would hide any of the addon's of those names."""
    entries = []
    for name in ("Body", "Event", "Fade", "Frame", "Request", "Session", "Slot"):
        (project / f"tests/{name}.gd").write_text(f"class_name {name}\nextends Node\n")
        entries.append({"base": "Node", "class": name, "icon": "", "is_abstract": False,
                        "is_tool": False, "language": "GDScript", "path": f"res://tests/{name}.gd"})
    (project / ".godot").mkdir(exist_ok=True)
    (project / ".godot/global_script_class_cache.cfg").write_text(f"list={json.dumps(entries)}\n")


class Page(http.server.SimpleHTTPRequestHandler):
    def do_POST(self):
        self.server.log.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


class Godot(Engine):
    handedness = 1
    full_weights = (1, 1)
    sound_tolerance = 0.1  # the output's latency is made up for, and is in the figure
    peer = WebSocketPeer
    port_name = "web"

    def __init__(self, folder, web_build):
        self.log = []
        self.server = None
        project = folder / "project"
        shutil.copytree(ROOT / "src/clients/godot", project)
        shutil.copytree(HARNESS, project / "tests")
        declare_classes(project)
        with open(project / "project.godot", "a") as settings:
            settings.write(OVERRIDE)
        with listen() as listener:
            # The web build traps, now and then, with the headless display driver.
            arguments = ["--disable-render-loop", "--max-fps", "60",
                         "--", f"ws://127.0.0.1:{listener.getsockname()[1]}"]
            self.process = subprocess.Popen(
                ["godot", "--headless", "--path", project, *arguments]
                if shutil.which("godot") else self.serve(folder, web_build, arguments),
                stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, start_new_session=True)
            threading.Thread(target=self.read_errors, daemon=True).start()
            listener.settimeout(4 * TIMEOUT)
            try:
                self.control = WebSocketPeer(listener.accept()[0])
            except OSError:
                self.close()
                raise AssertionError("\n".join(["Godot did not start:", *self.log])) from None
        self.control.socket.settimeout(TIMEOUT)

    def serve(self, folder, web_build, arguments):
        """Serves the project on loopback, and returns the command that opens it."""
        assert web_build.is_dir(), "no godot on PATH: run tests/setup/engines.sh BUILD_FOLDER"
        site = folder / "site"
        shutil.copytree(web_build, site, copy_function=os.symlink)
        shutil.copy(HARNESS / "index.html", site)
        (site / "index.pck").write_bytes(pack(folder / "project"))
        self.server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(Page, directory=site))
        self.server.log = self.log
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        origin = f"http://127.0.0.1:{self.server.server_port}"
        self.allowance = f'<allow origin="{origin}"/>'
        query = urllib.parse.urlencode({"arg": arguments}, doseq=True)
        return ["chromium", *CHROMIUM_FLAGS, f"--user-data-dir={folder / 'profile'}",
                "--remote-debugging-port=0", f"{origin}/?{query}"]

    def read_errors(self):
        for line in self.process.stderr:
            if not self.server:
                self.log.append(line.decode(errors="replace").rstrip())

    def close(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        if self.server:
            self.server.shutdown()
            self.server.server_close()

    def exchange(self, request):
        self.control.send(request.encode())
        try:
            return self.control.receive()
        finally:
            log, self.log[:] = self.log[:], []
            assert not any("ERROR" in line for line in log), "\n".join(log)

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
