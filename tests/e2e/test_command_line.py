"""The reference page and --help say the same."""

import re

import pytest

from harness import ROOT, run

PAGE = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^###? (\w+)\n(.*?)(?=^#|\Z)", PAGE, re.M | re.S))
SHARED = {"SCENE", "DAEMON"}


def documented_options(name):
    text = SECTIONS[name]
    cells = " ".join(re.findall(r"^\| (`-.*?) \|", text, re.M))
    shared = (documented_options(each) for each in SHARED if f"animblend {name} {each}" in text)
    return set(re.findall(r"--[\w-]+", cells)).union(*shared)


def test_every_subcommand_has_a_section():
    assert set(re.findall(r"^  (\w+) ", run("--help").stdout, re.M)) == SECTIONS.keys() - SHARED


@pytest.mark.parametrize("name", sorted(SECTIONS.keys() - SHARED))
def test_its_options_are_those_of_its_help(name):
    text = run(name, "--help").stdout
    offered = set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.M)) - {"--help"}
    assert offered == documented_options(name)
    assert f"Example:\n  animblend {name}" in text
    assert run(name, "--no-such-option").returncode == 2
