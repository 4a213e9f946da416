"""The demo's recording, beside speech of the user's own."""

import os
import shutil

import pytest

from harness import wait_until


def frames(daemon):
    return (daemon.status()["characters"][0].get("greta") or {}).get("frames", 0)


@pytest.mark.toolchain
def test_typed_words_are_spoken_and_the_recording_gives_way(serve):
    assert shutil.which("espeak-ng")
    daemon = serve(command="demo")
    daemon.ok("/reload")
    events = daemon.subscribe()
    wait_until(lambda: frames(daemon) > 0)
    daemon.ok("/character/agent/stop")
    daemon.ok("/character/agent/say", "These words are my own, and they take some time.", "own")
    events.wait_for_event(name="speech", id="own", state="started")
    events.wait_for_event(name="speech", id="own", state="ended")
    status = daemon.status()
    assert status["demo"] == "agent" and status["characters"][0]["greta"]["connected"]
    assert status["characters"][0]["greta"]["last_frame_age"] > 1


def test_without_a_synthesiser_there_is_no_voice(serve):
    assert serve(command="demo", env={"PATH": os.devnull}).status()["voices"] == []
    assert "demo" not in serve().status()
