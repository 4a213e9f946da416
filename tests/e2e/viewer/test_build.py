"""The parts that need no browser."""

import subprocess

import pytest

import harness

pytestmark = pytest.mark.toolchain


def test_vectors_in_javascript():
    subprocess.run(["node", harness.ROOT / "tests/wire/vectors.test.mjs"], check=True)


def test_without_three_js_the_build_makes_a_page_that_says_so(tmp_path):
    subprocess.run(["cmake", "-S", harness.ROOT, "-B", tmp_path, "-DNPM=/bin/false"], check=True)
    assert [path.name for path in (tmp_path / "generated/web").iterdir()] == ["index.html"]
    assert "npm pack three@0." in (tmp_path / "generated/web/index.html").read_text()
