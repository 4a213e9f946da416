"""The manual and --help say the same."""

import re

import pytest

from harness import ROOT, run

PAGE = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
MANUAL = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
USAGES = dict(re.findall(r"^\| `([a-z]+)\b(.*?)` \|", PAGE, re.M))


def shared_options(name):
    section = PAGE.split(f"## {name}\n")[1].split("\n## ")[0]
    return set(re.findall(r"^\| `(--[\w-]+)", section, re.M))


def test_every_subcommand_has_a_row():
    assert set(re.findall(r"^  (\w+) ", run("--help").stdout, re.M)) == USAGES.keys()


@pytest.mark.parametrize("name", sorted(USAGES))
def test_the_manual_has_the_options_of_its_help(name):
    text = run(name, "--help").stdout
    offered = set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.M)) - {"--help"}
    for shared in {"SCENE", "DAEMON"} & set(USAGES[name].split()):
        assert shared_options(shared) <= offered
    assert {option for option in offered if not re.search(option + r"\b", MANUAL)} == set()
    assert f"Example:\n  animblend {name}" in text
    assert run(name, "--no-such-option").returncode == 2


def test_send_tells_numbers_from_options_and_names(daemon):
    assert daemon.run("send", "/character/agent/place", -1, 0, "-2.5e0").returncode == 0
    assert daemon.watch(0)[1]["root"]["t"] == [-1, 0, -2.5]
    assert daemon.run("send", "/spawn", "01", "agent").returncode == 0
    assert daemon.run("send", "/spawn", "--", "-x", "agent").returncode == 0
    assert daemon.run("send", "/spawn", "-y", "agent").returncode == 2
    assert [each["name"] for each in daemon.status()["characters"]] == ["agent", "01", "-x"]
