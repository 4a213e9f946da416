"""What the daemon does for cues, marks and /record, beyond what the engine does."""

import pathlib

import stream
from harness import AGENT


def cue(name, *lines):
    return f'<cue name="{name}">' + "\n".join(lines) + "</cue>"


def test_a_cue_may_change_who_is_streamed(serve):
    daemon = serve(AGENT + cue("crowd", *(f"0.1 /spawn copy{i} agent" for i in range(20)),
                               "+0.05 /remove agent", "+0 /mark done"))
    everyone, narrowed = daemon.stream(), daemon.stream()
    narrowed.subscribe(["nobody"])
    daemon.ok("/cue/crowd")
    for client in (narrowed, everyone):
        assert client.next(stream.EVENT, name="mark")[1:2] == (0,)
    frames = [each for each in everyone.until(stream.TICK) if each.type == stream.FRAME]
    assert len({each.id for each in frames}) == len(frames) == 20


def test_a_cue_fails_at_a_line_that_the_daemon_refuses(serve, tmp_path):
    (tmp_path / "broken.xml").write_text("<bml>")
    daemon = serve(AGENT + cue("at-once", "0 /record trial", "+0 /mark never")
                   + cue("later", "0 /character/agent/fml broken.xml", "+20 /mark never"))
    client = daemon.subscribe()
    for name, reason in (("at-once", "<recordings"), ("later", "broken.xml:1")):
        client.ok(f"/cue/{name}")
        assert reason in client.wait_for_event(name="cue", id=name, state="failed").detail
    assert not any(each.name == "mark" for each in client.events)
    assert [each["running"] for each in daemon.status()["cues"]] == [False, False]


def test_a_trial_bakes_from_where_things_stood(serve, animblend, tmp_path):
    daemon = serve('<recordings folder="trials"/>' + AGENT)
    daemon.ok("/character/agent/place", 2, 0, 3)
    (path,) = daemon.ok("/record", "one")
    assert pathlib.Path(path).parent == tmp_path / "trials"
    assert daemon.status()["recording"]["file"] == path
    daemon.ok("/mark", "go")
    assert daemon.ok("/record") == [path] and "recording" not in daemon.status()

    result = animblend("bake", path, "-o", tmp_path / "one.jsonl")
    assert result.returncode == 0, result.stderr
    assert '"root":{"t":[2,0,3]' in (tmp_path / "one.jsonl").read_text()
