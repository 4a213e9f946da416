"""Speech through the Python package, and the example that converses with it."""

import asyncio
import http.server
import io
import itertools
import json
import pathlib
import subprocess
import sys
import threading
import time
import wave

import numpy as np
import pytest

from baking import make
from harness import HOST, ROOT, TIMEOUT
from package import client

RATE = 16000


def samples(seconds):
    return (8000 * np.sin(np.arange(int(seconds * RATE)) / 8)).astype("<i2")


def wav(seconds):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(samples(seconds).tobytes())
    return file.getvalue()


@pytest.fixture
def connection(serve):
    with client.connect(port=serve('<character name="agent"/>').ports["osc"]) as connected:
        yield connected


def hear_start(connection, speech):
    next(each for each in connection.events(TIMEOUT)
         if (each.name, each.id, each.state) == ("speech", speech.id, "started"))


def test_speech_says_how_much_was_heard(connection, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "question.wav").write_bytes(wav(20))
    agent = connection.character("agent")
    short, long, unheard = agent.speak(wav(0.2), id=7), agent.speak("question.wav"), agent.speak(
        tmp_path / "question.wav")
    hear_start(connection, long)
    time.sleep(0.1)
    agent.stop()
    assert [each.wait(TIMEOUT).state for each in (short, long, unheard)] == [
        "finished", "interrupted", "interrupted"]
    assert (short.id, short.heard_seconds, short.wait_silent().state) == ("7", 0.2, "ended")
    assert 0 < long.heard_seconds < 20 and long.wait_silent().state == "cut"
    assert unheard.heard_seconds == 0 and unheard.wait_silent().state == "interrupted"


def test_a_failure_raises_with_its_event(connection):
    with pytest.raises(client.Error) as failure:
        connection.character("agent").speak(b"not a sound").wait(TIMEOUT)
    event = failure.value.event
    assert event.state == "failed" and event.detail in str(failure.value)


def test_a_stream_is_played_whole_or_until_it_is_stopped(connection):
    agent = connection.character("agent")
    speech = agent.speak_stream(np.array_split(samples(0.3), 7), RATE)
    assert (speech.wait(TIMEOUT).state, speech.heard_seconds) == ("finished", 0.3)

    def endless():
        yield samples(40)
        agent.stop()
        yield from itertools.repeat(samples(0.1))
    assert agent.speak_stream(endless(), RATE).wait(TIMEOUT).state == "interrupted"


def test_asyncio_streams_from_a_task(serve):
    async def chunks(failure=None):
        for _ in range(3):
            yield samples(0.1).tobytes()
        if failure:
            raise failure

    async def main(port):
        async with client.aio.connect(port=port) as connection:
            agent = connection.character("agent")
            speech = agent.speak_stream(chunks(), RATE)
            assert ((await speech.wait()).state, speech.heard_seconds) == ("finished", 0.3)
            with pytest.raises(KeyError):
                await agent.speak_stream(chunks(KeyError()), RATE).wait()
            speech = await agent.speak_stream(itertools.repeat(samples(0.01)), RATE)
            await agent.stop()
            assert (await speech.wait()).state == "interrupted"
    asyncio.run(asyncio.wait_for(main(serve().ports["osc"]), TIMEOUT))


class Model(http.server.BaseHTTPRequestHandler):
    """Stands in for a language model, which repeats what it was told."""

    def do_POST(self):
        history = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
        self.server.histories.append(history)
        self.send_response(200)
        self.end_headers()
        answer = {"message": {"content": history[-1]["content"]}}
        self.wfile.write(json.dumps({"choices": [answer]}).encode())


def test_the_conversation_example_can_be_interrupted(serve, tmp_path):
    for name, seconds in (("long", 20), ("short", 0.2)):
        (tmp_path / name).write_bytes(wav(seconds))
    daemon = serve('<character name="agent"><voice command="xargs cat"/></character>')
    events = daemon.subscribe()
    with http.server.HTTPServer((HOST, 0), Model) as model:
        model.histories = []
        threading.Thread(target=model.serve_forever, daemon=True).start()
        command = [sys.executable, ROOT / "config/examples/conversation.py", "--port",
                   str(daemon.ports["osc"]), "--url", f"http://{HOST}:{model.server_port}/"]
        with subprocess.Popen(["env", "no_proxy=*", *command], stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, text=True) as example:
            print("long", file=example.stdin, flush=True)
            events.wait_for_event(name="speech", state="started")
            output, _ = example.communicate("short\n", TIMEOUT)
        model.shutdown()
    events.wait_for_event(name="speech", state="ended")
    assert example.returncode == 0
    assert output.splitlines() == ["(listening)", "(thinking)", "agent: long", "(listening)",
                                   "(thinking)", "agent: short", "(listening)"]
    assert [each.state for each in events.events if each.name == "speech"] == [
        "started", "cut", "started", "ended"]
    assert model.histories[1][2]["content"].startswith("long [interrupted after ")


def test_an_empty_id_is_made_up_and_a_path_is_an_argument(connection, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.wav").write_bytes(wav(0.1))
    assert connection.send("/character/agent/speak", pathlib.Path("a.wav"), "a") == ["a"]
    assert connection.character("agent").speak("a.wav", "").wait(TIMEOUT).state == "finished"


def test_a_stream_is_never_played_as_noise(serve, tmp_path):
    daemon = serve('<recordings folder="."/><character name="agent"/>')
    with client.connect(port=daemon.ports["osc"]) as connection:
        agent, path = connection.character("agent"), connection.record("a")
        with pytest.raises(client.Error, match="not raw 16-bit samples"):
            agent.speak_stream([wav(0.1)], RATE).wait(TIMEOUT)
        with pytest.raises(TypeError, match="16-bit"):
            agent.speak_stream([samples(0.1).astype("i4")], RATE)
        floats = [np.array([0.5, -2, np.nan], "f4"), np.array([1, 0.25], "f8")]
        agent.speak_stream(floats, RATE).wait(TIMEOUT)
        connection.record()
    heard = np.trim_zeros(make("bake", tmp_path / "a.wav", path)[1])
    assert heard == [16384, -32768, 0, 32767, 8192]
