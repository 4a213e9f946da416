"""The lint that keeps each folder to those before it."""
import pathlib
import shutil
import subprocess
import sys

import pytest

ROOT = pathlib.Path(__file__).resolve().parents[2]


def lint(checkout):
    return subprocess.run([sys.executable, ROOT / ".ci/lint/layers.py", checkout],
                          capture_output=True, text=True)


def test_the_sources_pass():
    assert lint(ROOT).stderr == ""


@pytest.mark.parametrize("path, text, message", [
    ("src/anim/x.c", '#include "animblend/scene/scene.h"', "x.c:1: anim may not use scene"),
    ("include/animblend/wire/x.h", '#include "animblend/rig/rig.h"', "wire may not use rig"),
    ("src/scene/x.c", '#include "anim/mixer_state.h"', "private to anim"),
    ("src/math/math.build.cmake", "ab_module(math USES rig)", "math lists rig, which does not")])
def test_a_wrong_way_is_refused(tmp_path, path, text, message):
    for source in [ROOT / "CMakeLists.txt", *ROOT.glob("src/**/*.build.cmake")]:
        copy = tmp_path / source.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, copy)
    (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / path).write_text(text + "\n")
    result = lint(tmp_path)
    assert result.returncode == 1 and message in result.stderr
