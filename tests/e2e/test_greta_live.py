"""Recordings made beside a live GRETA 2.0.0, baked to what should have happened."""

import json

import pytest

NO_LIFE = '<animblend rate="25"><character name="agent"><greta/></character></animblend>'


class Bake:
    def __init__(self, path):
        lines = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        self.events = [line for line in lines if line["type"] == "event"]
        self._shapes = lines[0]["shapes"]
        self._frames = [line for line in lines if line["type"] == "frame"]

    def story(self, name="request", after=0, before=1e9):
        return [f"{event['id']}:{event['state']}" for event in self.events
                if event["name"] == name and after <= event["time"] < before]

    def endings(self):
        return {event["id"]: event["state"] for event in self.events if event["name"] == "request"}

    def event(self, name, request, state):
        return next(event for event in self.events
                    if (event["name"], event["id"], event["state"]) == (name, request, state))

    def frames(self, start, end):
        frames = [frame for frame in self._frames if start <= frame["time"] <= end]
        assert frames
        return frames

    def face(self, start, end):
        """The largest weight but those of the eyes, with which GRETA blinks at any time."""
        return max(weight for frame in self.frames(start, end)
                   for name, weight in zip(self._shapes, frame["shapes"]) if "eye" not in name)


@pytest.fixture
def bake(animblend, data, tmp_path):
    def run(name, config=NO_LIFE):
        (tmp_path / "scene.xml").write_text(config)
        result = animblend("bake", "--config", tmp_path / "scene.xml",
                           data / "live-greta" / f"{name}.abrec.gz", "-o", tmp_path / "out.jsonl")
        assert result.returncode == 0, result.stderr
        return Bake(tmp_path / "out.jsonl")
    return run


def test_twenty_turns(bake):
    baked = bake("twenty-turns")
    names = [f"t{i}" for i in range(20)] + [f"a{i}" for i in range(6)]
    assert baked.endings() == dict.fromkeys(names, "finished")
    assert baked.story("speech") == [f"{name}:{state}" for name in names
                                     for state in ("started", "ended")]


@pytest.mark.parametrize("name, cause", [("audio-not-connected", "no audio came"),
                                         ("exception-empty-frames", "exception")])
def test_what_did_not_happen_has_failed(bake, name, cause):
    baked = bake(name)
    (request, state), = baked.endings().items()
    assert state == "failed" and cause in baked.event("request", request, state)["detail"]
    assert baked.story("speech") == []


def test_interrupted_smile_stays_away(bake):
    baked = bake("interrupted-smile-returns")
    assert baked.event("request", "cut", "interrupted")["time"] == pytest.approx(22.8, abs=0.1)
    assert baked.face(7, 9) > 0.3
    assert baked.face(24.4, 28.9) < 0.01
    at_rest = bake("interrupted-smile-returns", NO_LIFE.replace(
        "<greta/>", '<greta/><layer name="greta" source="greta"/>'))
    assert all(frame["r"] == at_rest.frames(24.4, 28.9)[0]["r"]
               for frame in at_rest.frames(24.4, 28.9))


def test_stop_silences_queued_sentences(bake):
    baked = bake("stop-with-queued-sentences")
    assert baked.story(after=5.2, before=13) == [
        "fml_mistral:interrupted", "fml_mistral.2:interrupted", "fml_mistral.3:interrupted"]
    assert baked.face(4.2, 5.2) > 0.3
    assert baked.face(5.7, 10.5) < 0.01
    assert baked.face(27.3, 31.5) < 0.01


def test_same_named_sentences_are_in_order(bake):
    baked = bake("same-named-sentences")
    names = ["fml_mistral", "fml_mistral.2", "fml_mistral.3"]
    assert [each for each in baked.story(before=10) if "accepted" not in each] == [
        f"{name}:{state}" for name in names for state in ("started", "finished")]
    assert baked.story("speech", after=12) == ["fml_mistral:cut"]
    assert baked.face(12.9, 17) < 0.01


def test_speech_ends_with_the_voice(bake):
    baked = bake("finished-long-after-voice")
    started, ended = (baked.event("speech", "walktalk", state) for state in ("started", "ended"))
    assert ended["detail"] == "14.39"
    assert ended["time"] - started["time"] == pytest.approx(14.39, abs=0.05)
    assert baked.event("request", "walktalk", "finished")["time"] > ended["time"] + 9


def test_pointing_and_world_fail(bake):
    endings = bake("gaze-and-point-at-object").endings()
    assert [name for name, state in endings.items() if state != "finished"] == ["point", "world"]
    assert endings["point"] == endings["world"] == "failed"


def test_idle_modules_raise_no_events(bake):
    assert bake("body-noise").story() == ["welcome:accepted", "welcome:started", "welcome:finished"]


def test_odd_documents(bake):
    baked = bake("odd-documents")
    assert {name for name, state in baked.endings().items() if state == "failed"} == {
        "unknown-type", "no-type", "unknown-emotion", "unknown-gesture", "nothing", "malformed"}
    assert "lexicon" in baked.event("request", "unknown-emotion", "failed")["detail"]
    assert list(baked.endings().values()).count("finished") == 6
