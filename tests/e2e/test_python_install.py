"""The Python package as pip installs it, with no network and outside the checkout."""

import shutil
import subprocess
import sys

import pytest

from package import SOURCES

pytestmark = pytest.mark.toolchain

PROGRAM = """
import importlib.metadata, importlib.resources, sys, animblend
with animblend.connect(port=int(sys.argv[1])) as daemon:
    print(daemon.status()["version"] == importlib.metadata.version("animblend"),
          (importlib.resources.files(animblend) / "py.typed").is_file(), animblend.__file__)
"""


def output_of(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, **options).stdout


def pip(verb, *arguments):
    output_of(sys.executable, "-m", "pip", verb, "--no-index", "--no-cache-dir", *arguments)


def as_wheel(folder):
    pip("wheel", "--wheel-dir", folder, SOURCES)
    return next(folder.glob("animblend-*-py3-none-any.whl"))


def as_git_url(folder):
    shutil.copytree(SOURCES, folder / "src/clients/python")
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for command in (("init",), ("add", "."), (*author, "commit", "-m", "Sources")):
        output_of("git", *command, cwd=folder)
    return f"git+{folder.as_uri()}#subdirectory=src/clients/python"


@pytest.mark.parametrize("source", [as_wheel, as_git_url])
def test_pip_installs_it(daemon, tmp_path, source):
    site = tmp_path / "site"
    pip("install", "--target", site, source(tmp_path / "source"))
    output = output_of(sys.executable, "-Sc", PROGRAM, str(daemon.ports["osc"]), cwd=tmp_path,
                       env={"PYTHONPATH": str(site)})
    assert output == f"True True {site}/animblend/__init__.py\n"
