"""Fixtures for tests of the real program, which $ANIMBLEND names, over real sockets."""

import os
import pathlib

import pytest

from harness import Daemon, configuration, run

# Those are for tests/windows/run.sh.
collect_ignore = [] if "AB_WINDOWS_PROGRAM" in os.environ else ["windows"]


def pytest_configure(config):
    config.addinivalue_line("markers", "toolchain: needs a browser or another language's tools")
    config.addinivalue_line("markers", "memory: caps or measures the daemon's memory")


@pytest.fixture(scope="session")
def animblend():
    """Runs the program to its end: animblend("check", path) gives a CompletedProcess."""
    return run


@pytest.fixture(scope="session")
def data():
    """The folder of real recordings and assets. Without it the test is skipped."""
    folder = os.environ.get("ANIMBLEND_TEST_DATA")
    if not folder or not os.path.isdir(folder):
        pytest.skip("ANIMBLEND_TEST_DATA does not name a folder")
    return pathlib.Path(folder).resolve()


@pytest.fixture
def serve(tmp_path):
    """Starts daemons, and afterwards checks that each stops cleanly.

    serve(body, *arguments) makes a document of `body` with harness.configuration().
    The keyword `root` adds attributes to <animblend>; the others are those of Daemon.
    """
    daemons = []

    def start(body=None, *arguments, root="", **options):
        path = tmp_path / f"daemon{len(daemons)}.xml"
        path.write_text(configuration(body, root), encoding="utf-8")
        daemons.append(Daemon(path, *arguments, **options))
        return daemons[-1]

    yield start
    statuses = [each.stop() for each in daemons]
    for each, status in zip(daemons, statuses):
        assert status == 0, each.log()
        assert "\nanimblend: error:" not in "\n" + each.log()


@pytest.fixture
def daemon(serve):
    """A daemon with the mannequin as "agent", which has GRETA's and face ports."""
    return serve()
