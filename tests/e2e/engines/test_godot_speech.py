"""AudioStreams as speech, and speech over a pause of the tree, against the real daemon."""
import contextlib
import wave

import numpy as np
import pytest

import stream
from greta import Greta
from harness import wait_until

from .engine import attach

pytestmark = pytest.mark.toolchain

RATE = 8000
PCM, ADPCM, QOA = range(3)


def add_sound(godot, folder, samples, compression=PCM):
    with wave.open(str(folder / "sound.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.asarray(samples, "<i2").tobytes())
    godot.ask("add_sound", "sound", str(folder / "sound.wav"), compression)


def samples_until_the_end(listener):
    data = b""
    while getattr(message := listener.receive(), "state", "") != "finished":
        data += message.data if message.type == stream.AUDIO else b""
    return np.frombuffer(data, "<i2")


@pytest.mark.parametrize("compression", [PCM, ADPCM, QOA])
def test_an_audio_stream_is_spoken(godot, daemon, tmp_path, compression):
    tone = np.round(10000 * np.sin(2 * np.pi * 200 * np.arange(round(0.8 * RATE)) / RATE))
    add_sound(godot, tmp_path, tone, compression)
    attach(godot, daemon)
    listener = daemon.stream()
    godot.call("speak", "sound", "one")
    state = godot.until(lambda state: not state["requests"][0]["waiting"])
    assert state["problems"] == [] and state["signals"][1:] == [
        ["speech_started", ""], ["speech_ended", pytest.approx(0.8, abs=0.02)],
        ["request_ended", "one", "finished"]]

    heard = samples_until_the_end(listener)
    assert heard.std() == pytest.approx(tone.std(), rel=0.05)
    assert np.abs(np.fft.rfft(heard)).argmax() == pytest.approx(200 * 0.8, abs=1)
    assert compression != PCM or list(heard) == list(tone)


def test_what_cannot_be_spoken_fails_and_a_long_sound_can_be_stopped(godot, daemon, tmp_path):
    attach(godot, daemon)
    godot.ask("add_endless_sound", "endless")
    godot.call("speak", "endless")
    assert godot.until_problem("has a length")["requests"][0]["state"] == "failed"

    add_sound(godot, tmp_path, np.ones(300 * RATE))
    godot.call("speak", "sound", "long")
    godot.until(lambda state: state["speaking"])
    for call, speaking in (("pause_speech", False), ("resume_speech", True)):
        godot.call(call)
        godot.until(lambda state: state["speaking"] == speaking)
    godot.call("stop")
    state = godot.until(lambda state: not state["busy"])
    assert state["requests"][1]["state"] == "interrupted" and len(state["problems"]) == 1


def test_text_is_spoken_by_the_characters_voice(godot, serve):
    daemon = serve('<character name="agent">'
                   '<voice command="espeak-ng --stdin --stdout"/></character>')
    attach(godot, daemon)
    godot.call("say_text", "Hi")
    state = godot.until(lambda state: not state["requests"][0]["waiting"])
    assert state["requests"][0]["state"] == "finished"
    assert ["speech_started", "Hi"] in state["signals"]


def test_pausing_the_tree_holds_speech_and_loses_none(godot, daemon, tmp_path):
    add_sound(godot, tmp_path, np.arange(4 * RATE))  # each sample is its own number
    attach(godot, daemon)
    daemon.ok("/character/agent/speak", (tmp_path / "sound.wav").read_bytes(), "one")
    wait_until(lambda: (godot.ask("played") or 0) > 0)
    godot.ask("set_paused", True)
    voice = wait_until(lambda: (voice := daemon.status()["characters"][0]["voice"])["paused"]
                       and voice)
    wait_until(lambda: godot.ask("sound")["samples"] is None)
    assert godot.ask("state")["busy"]

    godot.ask("set_paused", False)
    last = 4 * RATE - 1
    rest = wait_until(lambda: last in (rest := godot.ask("sound")["samples"] or []) and rest)
    assert rest[0] == pytest.approx(voice["requests"][0]["heard"] * RATE, abs=0.01 * RATE)
    assert rest == list(range(rest[0], last + 1))


def test_leaving_while_paused_lets_the_speech_go_on(godot, daemon, tmp_path):
    add_sound(godot, tmp_path, np.ones(60 * RATE))
    attach(godot, daemon)
    godot.ask("set_paused", True)
    daemon.ok("/character/agent/speak", (tmp_path / "sound.wav").read_bytes())
    wait_until(lambda: daemon.status()["characters"][0]["voice"]["paused"])
    godot.ask("destroy", "root")
    wait_until(lambda: daemon.status()["characters"][0]["voice"]["speaking"])


def test_gretas_speech_cannot_be_held_so_it_is_heard(godot, serve):
    with contextlib.closing(Greta(frames=100)) as greta:
        daemon = serve('<character name="agent">'
                       f'<greta fap="0" bap="0" audio="0" command="{greta.port}"/></character>')
        greta.connect(daemon)
        attach(godot, daemon)
        events = daemon.subscribe()
        godot.call("say", '<bml><speech id="s1" start="0">Hello</speech></bml>')
        godot.until(lambda state: state["speaking"])
        godot.ask("set_paused", True)
        wait_until(lambda: (godot.ask("played") or 0) > 1)
        events.wait_for_event(name="request", state="finished")
        assert godot.ask("state")["requests"][0]["waiting"]
        godot.ask("set_paused", False)
        godot.until(lambda state: state["requests"][0]["state"] == "finished")
