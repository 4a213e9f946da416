"""No command costs the user a file, and recordings are private."""

import os
import socket
import stat

import pytest

from baking import DEMO, make, peak_mib, write
from harness import HOST, configuration, run

FACE = '<character name="a"><face port="0"><parameter name="v2/JawOpen"/></face></character>'


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_bake_replaces_its_own_output_and_moves_any_other_file_aside(tmp_path):
    out = write(tmp_path / "out.jsonl", "precious")
    make("bake", out, "--seconds", 0, says="is now")
    make("bake", out, "--seconds", 0.1)
    assert names(tmp_path) == ["out.jsonl", "out.jsonl.1"]
    with out.open("a") as edited:
        edited.write("a note")
    make("bake", out, "--seconds", 0, says="out.jsonl.2")
    assert (tmp_path / "out.jsonl.1").read_text() == "precious"
    assert (tmp_path / "out.jsonl.2").read_text().endswith("a note")


def test_a_log_is_not_replaced_by_a_bake(tmp_path):
    make("log", tmp_path / "a.csv", DEMO)
    make("bake", tmp_path / "a.csv", "--seconds", 0, says="a.csv.1")


def test_modes_and_links_stay(tmp_path):
    real, soft, hard = (tmp_path / f"{name}.jsonl" for name in ("real", "soft", "hard"))
    soft.symlink_to(real)
    make("bake", soft, "--seconds", 0)
    real.chmod(0o640)
    longer = make("bake", soft, "--seconds", 0.1)
    assert soft.is_symlink() and mode(real) == 0o640
    os.link(real, hard)
    assert len(make("bake", real, "--seconds", 0.2)) > len(longer)
    assert hard.samefile(real) and len(names(tmp_path)) == 3


def test_what_is_private_stays_so_in_the_place_of_a_rehearsal(tmp_path):
    trial, out = tmp_path / "trial.abrec", tmp_path / "out.jsonl"
    trial.write_bytes(DEMO.read_bytes())
    trial.chmod(0o600)
    make("bake", out, "--seconds", 0)
    out.chmod(0o644)
    make("bake", out, trial, "--seconds", 0)
    assert mode(out) == 0o600
    out.chmod(0o644)  # its owner shares it
    make("bake", out, trial, "--seconds", 0)
    assert mode(out) == 0o644 and names(tmp_path) == ["out.jsonl", "trial.abrec"]


def test_an_input_is_never_the_output(tmp_path):
    recording = tmp_path / "run.jsonl"
    recording.write_bytes(DEMO.read_bytes())
    (tmp_path / "link.csv").symlink_to(recording)
    avatar = tmp_path / "avatar.glb"
    assert run("bake", "--seconds", 0, "-o", avatar).returncode == 0
    scene = write(tmp_path / "a.xml", configuration('<character name="a" avatar="avatar.glb"/>'))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for arguments in (["bake", recording, "-o", recording],
                      ["log", recording, "-o", tmp_path / "link.csv"],
                      ["bake", "--config", scene, "-o", avatar],
                      ["serve", "--config", scene, "--record", scene],
                      ["serve", "--config", scene, "--record", avatar]):
        assert run(*arguments, timeout=10).returncode == 2, arguments
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_the_file_for_vrcft_follows_the_same_rules(tmp_path):
    scene, out = write(tmp_path / "a.xml", configuration(FACE)), write(tmp_path / "b.json", "mine")
    for _ in range(2):
        assert run("check", scene, "--vrcft-avatar", out).returncode == 0
    assert names(tmp_path) == ["a.xml", "b.json", "b.json.1"]
    assert (tmp_path / "b.json.1").read_text() == "mine" and "JawOpen" in out.read_text()


def test_a_start_that_fails_leaves_the_last_recording(tmp_path):
    record = write(tmp_path / "run.abrec", "the last one")
    with socket.create_server((HOST, 0)) as taken:
        scene = write(tmp_path / "a.xml", configuration(
            f'<character name="a"><greta fap="{taken.getsockname()[1]}" bap="0" audio="0" '
            f'command="off"/></character>'))
        assert run("serve", "--config", scene, "--record", record).returncode == 1
    assert names(tmp_path) == ["a.xml", "run.abrec"] and record.read_text() == "the last one"


def test_a_recording_is_private_and_one_daemons(serve, tmp_path):
    record = tmp_path / "run.abrec"
    record.touch(0o644)
    first = serve(None, "--record", record)
    second = run("serve", "--config", first.config, "--record", record, timeout=10)
    assert second.returncode == 1 and "another animblend is writing it" in second.stderr
    assert not (tmp_path / "run.abrec.1").exists()
    first.ok("/character/agent/stop")
    first.stop()
    make("log", tmp_path / "run.csv", record)
    assert mode(record) == mode(tmp_path / "run.csv") == 0o600


@pytest.mark.memory
def test_what_is_past_a_limit_is_refused_before_the_work(tmp_path):
    zeros = tmp_path / "zeros.glb"
    with zeros.open("wb") as out:
        out.truncate(511 << 20)
    for arguments, cause in [(["bake", "--seconds", 86400, "-o", tmp_path / "day.glb"], "limit"),
                             (["bake", "--seconds", 1e6, "-o", tmp_path / "days.wav"], "limit"),
                             (["check", zeros], "zeros"),
                             (["bake", "--avatar", zeros, "-o", tmp_path / "a.bvh"], "zeros"),
                             (["bake", zeros, "-o", tmp_path / "a.bvh"], "not a recording")]:
        status, errors, mib = peak_mib(*arguments)
        assert status == 1 and cause in errors and mib < 100, errors
    assert names(tmp_path) == ["zeros.glb"]
