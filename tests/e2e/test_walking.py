"""The interviewer's example, and the demo's tour of its room."""

import math

from baking import events, frames, make, write
from harness import AGENT, ROOT, wait_until

INTERVIEW = ROOT / "config" / "examples" / "interview.xml"
ROOM = ROOT / "config" / "demo" / "room.xml"


def bake(folder, config, text, *options):
    script = write(folder / "script.txt", text)
    return make("bake", folder / "out.jsonl", "--config", config, script, "--rate", 5, *options)


def story(lines):
    return [f"{each['name']} {each['state']}" for each in events(lines, "posture", "walk", "cue")]


def test_the_interviewer_goes_round_her_table_and_sits_again(tmp_path):
    lines = bake(tmp_path, INTERVIEW, "0 /cue/welcome\nafter cue finished /cue/sit%20down")
    assert story(lines) == ["cue started", "posture standing", "walk arrived", "cue finished",
                            "cue started", "cue finished", "posture seated"]
    places = [frame["root"]["t"] for frame in frames(lines, "ana")]
    assert min(math.hypot(max(abs(x) - 0.8, 0), max(abs(z) - 0.4, 0)) for x, _, z in places) > 0.2
    assert 0.85 < min(math.dist(place, (0.4, 0, 2.4)) for place in places) < 0.95
    assert math.dist(places[0], places[-1]) < 0.01


def test_the_tour_comes_round_again(tmp_path):
    text = ROOM.read_text(encoding="utf-8").replace("<cue", "<character name='NAME'/><cue")
    lines = bake(tmp_path, write(tmp_path / "room.xml", text), "0 /cue/tour", "--seconds", 45)
    told = story(lines)
    assert told[:5] == ["cue started", "walk arrived", "posture seated", "posture standing",
                        "walk arrived"]
    assert told.count("cue started") == 2 and "cue failed" not in told


def test_the_demo_tours_its_room_until_it_is_sent_elsewhere(serve):
    daemon = serve(command="demo")
    daemon.ok("/reload")
    status = daemon.status()
    assert [each["id"] for each in status["objects"]] == ["table", "chair"]
    assert status["cues"][0]["running"]
    wait_until(lambda: daemon.status()["characters"][0]["route"])
    daemon.ok("/character/agent/walk", 0.0, 1.0)
    wait_until(lambda: not daemon.status()["cues"][0]["running"])


def test_the_demo_walks_on_the_spot_in_a_furnished_scene(serve):
    status = serve(AGENT + "<object id='cup'/>", command="demo").status
    wait_until(lambda: status()["characters"][0]["parameters"][0]["value"] > 1)
    assert len(status()["objects"]) == 1 and not status()["cues"]
    assert status()["characters"][0]["position"] == [0, 0, 0]
