"""Each engine starts once for a test process; each test gets an empty stage."""
import contextlib

import pytest

from .godot import Godot
from .scripted import ScriptedDaemon
from .unity import Unity


@pytest.fixture(scope="session")
def running_unity(tmp_path_factory):
    with contextlib.closing(Unity(tmp_path_factory.mktemp("unity"))) as unity:
        yield unity


@pytest.fixture(scope="session")
def running_godot(tmp_path_factory):
    with contextlib.closing(Godot(tmp_path_factory.mktemp("godot"))) as godot:
        yield godot


@pytest.fixture
def godot(running_godot):
    yield running_godot
    running_godot.ask("clear")


@pytest.fixture(params=["unity", "godot"])
def engine(request):
    running = request.getfixturevalue("running_" + request.param)
    yield running
    running.ask("clear")


@pytest.fixture
def scripted(engine):
    with contextlib.closing(ScriptedDaemon(engine.peer)) as daemon:
        yield daemon
