"""`bench` runs every workload that the manual lists. No time is asserted."""

import json
import re

import pytest

from harness import ROOT, run


def test_every_documented_workload_gives_a_ratio():
    page = (ROOT / "docs/performance.md").read_text(encoding="utf-8")
    documented = re.findall(r"^\| `([\w-]+)` \|", page.split("## The workloads")[1], re.M)
    result = run("bench", "--json", "--rounds", 1, timeout=300)
    assert result.returncode == 0, result.stderr
    workloads = json.loads(result.stdout)["workloads"]
    assert {each["name"].split("/")[0] for each in workloads} == set(documented)
    for each in workloads:
        assert each["ratio"] == pytest.approx(each["baseline_ns"] / each["ns"])


def test_a_pattern_that_matches_nothing_is_named():
    result = run("bench", "--only", "nope")
    assert result.returncode == 2
    assert 'no workload matches "nope"' in result.stderr
