"""What `check` finds in a study before the participant arrives, and what a rehearsal shows."""

import pytest

from baking import events, make, read, write, write_tone
from harness import GRETA, run


def check(tmp_path, lines, voice=""):
    write_tone(tmp_path / "a.wav", 0.1)
    write(tmp_path / "text.wav", "not a sound")
    write(tmp_path / "long.tsv", "0\t9\tAA\n")
    write(tmp_path / "cut.xml", "<fml-apml><bml>")
    return run("check", write(tmp_path / "study.xml", f"""<animblend>
        <character name="ana">{voice}</character><character name="bob">{GRETA}</character>
        <cue name="greet"><!-- a comment
            of two lines -->
        {lines}</cue></animblend>"""))


@pytest.mark.parametrize("line, says", [
    ("after walk arrived anna /mark a", 'did you mean "ana"'),
    ("after cue finished gret /mark a", 'did you mean "greet"'),
    ("after motion finished wvae /mark a", 'motion "wvae"'),
    ('0 /character/ana/say "Hello"', "ana has no <voice> or <greta>"),
    ("0 /character/ana/speak text.wav", "not a sound file"),
    ("0 /character/ana/speak a.wav q1 long.tsv", "long.tsv: "),
    ("0 /character/bob/fml cut.xml", "cut.xml:1: "),
])
def test_a_line_that_could_never_run_is_named(tmp_path, line, says):
    result = check(tmp_path, line)
    said = " ".join(result.stdout.split())
    assert result.returncode == 1 and "study.xml:5: " in said and says in said


def test_an_event_may_be_named_by_its_character_id_or_detail(tmp_path):
    awaited = ["walk arrived ana", "motion finished action", "motion finished wave",
               "cue started greet", "reach arrived left", "mark set go", "speech ended q1"]
    result = check(tmp_path, "\n".join(f"after {each} /mark a" for each in awaited))
    assert result.returncode == 0, result.stdout


def test_a_voice_that_is_not_installed(tmp_path):
    assert "espeek, is not there" in check(tmp_path, "", '<voice command="espeek"/>').stdout
    assert "is not there" not in check(tmp_path, "", '<voice command="cat"/>').stdout


def test_a_rehearsal_that_lacks_a_sentence_is_a_loss(tmp_path):
    script = write(tmp_path / "s.txt", "0 /character/agent/speak/open s 16000")
    make("bake", tmp_path / "a.jsonl", script, "--no-frames", status=1, says="request s failed")


def test_a_cue_tells_the_walk_that_it_replaced_from_its_own(tmp_path):
    scene = write(tmp_path / "a.xml", """<animblend><character name="a"/><cue name="go">
        0 /character/a/walk 0 1
        after walk arrived /mark there</cue></animblend>""")
    for seconds, state in (0.1, "finished"), (0.21, "failed"):
        script = write(tmp_path / "s.txt", f"0.2 /cue/go\n{seconds} /character/a/walk 1 0")
        result = run("bake", "--config", scene, script, "--no-frames", "-o", tmp_path / "a.jsonl")
        assert events(read(tmp_path / "a.jsonl"), "cue")[-1]["state"] == state, result.stderr
