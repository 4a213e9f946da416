"""The Python package against the real daemon."""

import asyncio
import concurrent.futures
import itertools
import socket

import numpy as np
import pytest

from harness import AGENT, HOST, TIMEOUT
from package import client
from test_vmc import matrix


@pytest.fixture
def connection(daemon):
    with client.connect(port=daemon.ports["osc"]) as connected:
        yield connected


@pytest.fixture
def agent(connection):
    return connection.character("agent")


def test_a_wait_gives_the_event_that_ended_its_own_call(connection, agent):
    far, near = agent.walk(0, 50), agent.walk((0, 0.3), speed=np.float32(2))
    assert near.wait(TIMEOUT).state == "arrived"
    assert far.done and far.wait().state == "interrupted"
    (described,) = connection.status("agent")["characters"]
    assert described["position"][2] == pytest.approx(0.3, abs=0.05)

    layer = agent.layer("action")
    first, second = layer.play("wave"), layer.hold("wave", fade=0)
    with pytest.raises(TimeoutError):
        second.wait(0.01)
    layer.speed(100)
    assert [each.wait(TIMEOUT).state for each in (first, second)] == ["interrupted", "finished"]


def test_events_are_kept_until_they_are_read_once(connection, agent):
    ending = agent.walk(0, 0.1).wait(TIMEOUT)
    assert (ending.name, ending.character, ending.time > 0) == ("walk", "agent", True)
    assert list(connection.events(timeout=0.05)) == [ending]
    assert list(connection.events(timeout=0)) == []


def test_a_refusal_raises_and_the_connection_goes_on(connection, agent):
    with pytest.raises(client.Error, match='/character/agnet/walk: .*did you mean "agent"'):
        connection.character("agnet").walk(1, 2)
    with pytest.raises(client.Error, match="1 MiB"):
        agent.fml(bytes(2**20))
    with pytest.raises(ValueError, match="optional"):
        agent.shape("jawOpen", fade=1)
    with pytest.raises(TypeError, match="not None"):
        connection.send("/reload", None)
    assert connection.send("/avatar/parameters/v2/JawOpen", 1) == []
    connection.spawn("zoë / 100%", "agent")
    connection.character("zoë / 100%").place(np.int64(3), 0, 0)
    assert connection.status("zoë / 100%")["characters"][0]["position"] == [3, 0, 0]


def test_threads_get_their_own_answers(connection):
    def ask(number):
        if number % 3 == 0:
            return connection.reload()
        try:
            return connection.send("/reload" if number % 3 == 1 else "/remove", f"n{number}")
        except client.Error as error:
            return str(error)

    with concurrent.futures.ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(ask, range(60)))
    assert answers[0::3] == [None] * 20
    assert all("expected: none" in each for each in answers[1::3])
    assert all(f'"n{number}"' in answers[number] for number in range(2, 60, 3))


def test_whatever_waits_raises_when_the_daemon_goes(daemon, connection, agent):
    walk, frames = agent.walk(0, 500), connection.frames()
    next(frames)
    with concurrent.futures.ThreadPoolExecutor() as pool:
        waiting = [pool.submit(walk.wait), pool.submit(list, connection.events()),
                   pool.submit(list, frames)]
        daemon.stop()
        assert [type(each.exception(TIMEOUT)) for each in waiting] == [client.Disconnected] * 3
    with pytest.raises(client.Disconnected):
        agent.stop()


def test_a_wrong_port_is_explained(daemon):
    with socket.socket() as closed, pytest.raises(client.Error, match="animblend serve"):
        closed.bind((HOST, 0))
        client.connect(port=closed.getsockname()[1])
    with pytest.raises(client.Disconnected, match="not the daemon's OSC port"):
        client.connect(port=daemon.ports["stream"])


def test_frames_are_those_of_the_stream(serve):
    daemon = serve(AGENT + '<character name="twin" x="2" yaw="40"/>')
    with client.connect(port=daemon.ports["osc"]) as connection:
        twin = connection.character("twin")
        twin.layer("action").loop("wave", 0)
        twin.shape("jawOpen", 0.5, 0)
        with concurrent.futures.ThreadPoolExecutor() as pool:
            watched = pool.submit(daemon.watch, 0.3, "--character", "twin")
            ours = {each.tick: each for each in itertools.takewhile(
                lambda _: not watched.done(), connection.frames("twin"))}
        with pytest.raises(client.Error, match="twine"):
            next(connection.frames("twine"))
    rig, *lines = watched.result()
    theirs = next(each for each in lines if each.get("tick") in ours)
    frame = ours[theirs["tick"]]
    assert {each.character for each in ours.values()} == {"twin"}
    assert frame.time == pytest.approx(theirs["time"]) and frame.shapes["jawOpen"] == 0.5
    world = {-1: matrix(**theirs["root"])}
    for i, joint in enumerate(rig["joints"]):
        world[i] = world[joint["parent"]] @ matrix(*(theirs[key][i] for key in "trs"))
        assert np.allclose(frame.world_position(joint["role"] or joint["name"]), world[i][:3, 3],
                           atol=1e-5)


def test_asyncio_awaits_a_call_or_its_wait(daemon):
    async def main():
        async with client.aio.connect(port=daemon.ports["osc"]) as connection:
            agent = connection.character("agent")
            far = await agent.walk(0, 50)
            with pytest.raises(TimeoutError):
                await far.wait(0.01)
            near = agent.walk(0, 0.3)
            endings = await asyncio.gather(far.wait(), near.wait())
            assert [each.state for each in endings] == ["interrupted", "arrived"]
            assert [each async for each in connection.events(timeout=0.05)] == endings

            answers = await asyncio.gather(connection.reload(), connection.send("/reload", "now"),
                                           connection.status("agent"), return_exceptions=True)
            assert [type(each) for each in answers] == [type(None), client.Error, dict]
            with pytest.raises(client.Error, match="speed"):
                await agent.walk(0, 1, speed=0).wait()
            frames = connection.frames("agent")
            assert (await frames.asend(None)).position[2] == pytest.approx(0.3, abs=0.05)
            await frames.aclose()

        connection = await client.aio.connect(port=daemon.ports["osc"])
        walk = await connection.character("agent").walk(0, 500)
        daemon.stop()
        with pytest.raises(client.Disconnected):
            await walk.wait()
    asyncio.run(asyncio.wait_for(main(), TIMEOUT))


def test_a_motion_ends_with_its_character(daemon):
    with client.connect(port=daemon.ports["osc"]) as connection:
        connection.spawn("copy", "agent")
        layer = connection.character("copy").layer("action")
        layer.speed(0, 0)
        wave = layer.play("wave")
        connection.remove("copy")
        assert wave.wait(TIMEOUT).state == "interrupted"
