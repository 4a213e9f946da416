"""The Unity package under Mono, on the stand-in for Unity in tests/engines/unity."""
import subprocess

from harness import ROOT, TIMEOUT

from .engine import Engine
from .sockets import PlainPeer


class Unity(Engine):
    handedness = -1
    full_weights = (100, 1)  # as from FBX and UniVRM, and from glTFast
    sound_tolerance = 0.011  # a sample at the rate that the tests use
    peer = PlainPeer
    port_name = "stream"

    def __init__(self, folder):
        subprocess.run([ROOT / "tests/engines/unity/build.sh", folder], check=True)
        self.process = subprocess.Popen(["mono", "--debug", folder / "Animblend.Tests.exe"],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def close(self):
        self.process.communicate(timeout=TIMEOUT)

    def exchange(self, request):
        print(request, file=self.process.stdin, flush=True)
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

    def call(self, method, *arguments):
        name = "LookAt" if method.startswith("look_at") else self.spell(method)
        self.ask("call", name, arguments)
