"""Installs the C library, and builds its manual's example against that, in both documented ways."""

import os
import re
import shlex
import subprocess

import pytest

import harness

pytestmark = pytest.mark.toolchain

PROJECT = """cmake_minimum_required(VERSION 3.16)
project(app C)
find_package(animblend 0.1 REQUIRED)
add_executable(app app.c)
target_link_libraries(app PRIVATE animblend::client)
"""


def output(*command, **options):
    return subprocess.check_output(command, text=True, timeout=4 * harness.TIMEOUT, **options)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """The installed library's path."""
    prefix = tmp_path_factory.mktemp("prefix")
    output("cmake", "--install", harness.PROGRAM.parent, "--component", "client",
           "--prefix", prefix)
    return next(prefix.rglob("libanimblend-client.so"))


@pytest.fixture
def example(tmp_path):
    page = (harness.ROOT / "docs" / "c-library.md").read_text()
    (tmp_path / "app.c").write_text(re.search(r"```c\n(.*?)```", page, re.S)[1])
    return tmp_path / "app.c"


def test_exports_what_the_header_declares(library):
    header = (harness.ROOT / "include" / "animblend" / "client.h").read_text()
    exported = re.findall(r" T (\w+)", output("nm", "--dynamic", "--defined-only", library))
    assert set(exported) == set(re.findall(r"(ab_client_\w+)\(", header))


def test_example_with_pkg_config(library, example, daemon):
    environment = os.environ | {"PKG_CONFIG_PATH": str(library.parent / "pkgconfig"),
                                "LD_LIBRARY_PATH": str(library.parent)}
    flags = output("pkg-config", "--cflags", "--libs", "animblend-client", env=environment)
    program = example.with_suffix("")
    output("cc", "-std=c99", "-pedantic", "-Wall", "-Werror", example, "-o", program,
           *shlex.split(flags))

    listener = daemon.subscribe()
    lines = output(program, f"localhost:{daemon.ports['stream']}", env=environment).splitlines()
    assert "/ok" in lines
    heights = [float(line.split()[2]) for line in lines if line.startswith("hips")]
    assert len(heights) >= 60 and all(0.8 < height < 1.1 for height in heights)
    listener.wait_for_event(id="action", state="finished")


def test_example_with_cmake(library, example):
    folder = example.parent
    (folder / "CMakeLists.txt").write_text(PROJECT)
    output("cmake", "-S", folder, "-B", folder, f"-Danimblend_DIR={library.parent}/cmake/animblend")
    output("cmake", "--build", folder)
    assert str(library) in output("ldd", folder / "app")
