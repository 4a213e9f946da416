"""What the two remote controls share. Tests use Godot's spelling of names."""
import json

from harness import wait_until

from . import figures

MANUAL, GRETA, LAYERS = range(3)
DAEMON, ENGINE = range(2)
ONCE, LOOP, HOLD, THEN = range(4)


class Engine:
    """A subclass gives `exchange`, `spell`, `role_name`, `handedness` and `full_weights`."""

    def ask(self, method, *arguments):
        return json.loads(self.exchange(json.dumps([self.spell(method), *arguments])))

    def world(self, point):
        """Takes a point from the daemon's world to the engine's, or back."""
        return [self.handedness * point[0], *point[1:]]

    def build(self, bones, port, shapes=(), at=(0, 0, 0), yaw=0, **settings):
        """`shapes` has a list of names for each mesh."""
        bones = [bone | {"role": bone["role"] and self.role_name(bone["role"])} for bone in bones]
        meshes = [{"shapes": names, "full": full} for names, full in zip(shapes, self.full_weights)]
        self.bone_names = [bone["name"] for bone in bones]
        self.ask("build", bones, meshes, at, yaw, self.settings(port=port, **settings))

    def configure(self, **settings):
        self.ask("configure", self.settings(**settings))

    def until(self, condition):
        """The first state that meets the condition."""
        seen = {}

        def probe():
            seen.update(self.ask("state"))
            return condition(seen)

        try:
            wait_until(probe)
        except AssertionError as error:
            raise AssertionError(f"{error}; the last state was {seen}") from None
        return seen

    def until_live(self):
        return self.until(lambda state: state["live"] and state["frames"] > 0)

    def until_problem(self, words):
        return self.until(lambda state: any(words in problem for problem in state["problems"]))

    def history_past(self, stream_time):
        """A record of each frame so far, once one has shown this time."""
        return wait_until(lambda: (frames := self.ask("history")) and
                          frames[-1]["time"] > stream_time and frames)

    def bones(self):
        return dict(zip(self.bone_names, self.ask("bones")))


def latest(daemon, kind):
    lines = wait_until(lambda: [line for line in daemon.watch(0.1) if line["type"] == kind])
    return lines[-1]


def attach(engine, daemon, **settings):
    rig = latest(daemon, "rig")
    bones = figures.imported(rig["joints"], (engine.handedness, 1, 1))
    engine.build(bones, daemon.ports[engine.port_name], [rig["shapes"]], **settings)
    return engine.until_live()
