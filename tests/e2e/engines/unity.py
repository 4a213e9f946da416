"""The Unity package under Mono, on the stand-in for Unity in tests/engines/unity."""
import select
import subprocess

from harness import ROOT, TIMEOUT

from .engine import Engine
from .figures import IDENTITY
from .sockets import PlainPeer


class Unity(Engine):
    handedness = -1
    full_weights = (100, 1)  # as from FBX and UniVRM, and from glTFast
    sound_tolerance = 0.011  # a sample at the rate that the tests use
    peer = PlainPeer
    port_name = "stream"

    def __init__(self, folder):
        self.folder = folder
        if not (folder / "Animblend.Tests.exe").exists():
            subprocess.run([ROOT / "tests/engines/unity/build.sh", folder], check=True)
        self.process = subprocess.Popen(["mono", "--debug", folder / "Animblend.Tests.exe"],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def close(self):
        try:
            self.process.communicate(timeout=TIMEOUT)
        finally:
            self.process.kill()

    def exchange(self, request):
        print(request, file=self.process.stdin, flush=True)
        assert select.select([self.process.stdout], [], [], TIMEOUT)[0], "the main thread hangs"
        answer = self.process.stdout.readline()
        assert answer, "the program has ended: see its standard error"
        return answer

    @staticmethod
    def spell(name):
        return "".join(word.capitalize() for word in name.split("_"))

    @staticmethod
    def role_name(role):
        role = role.replace("ThumbProximal", "ThumbIntermediate").replace("Metacarpal", "Proximal")
        return role[0].upper() + role[1:]

    def settings(self, **settings):
        for key, fields in (("part_weights", ("parts", "weight")),
                            ("bone_choices", ("joint", "bone"))):
            if key in settings:
                settings[key] = [dict(zip(fields, pair)) for pair in settings[key].items()]
        return {key[0] + self.spell(key)[1:]: value for key, value in settings.items()}

    def add(self, name, parent=None, at=(0, 0, 0), turn=IDENTITY, size=(1, 1, 1), **components):
        """A game object, with the fields of each of its components."""
        self.ask("add_thing", name, parent, at, turn, size)
        for kind, fields in components.items():
            self.ask("add_component", name, kind, fields)
        self.ask("wake", name, True)

    def call(self, method, *arguments):
        name = "LookAt" if method.startswith("look_at") else self.spell(method)
        self.ask("call", name, arguments)
