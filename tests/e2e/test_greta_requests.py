"""FML and scene commands on their way to GRETA."""

import contextlib
import math
import pathlib
import re
import subprocess
import sys
import threading
import time
import xml.etree.ElementTree as ElementTree

import pytest

import greta
import osc
import package  # noqa: F401
import stream
from harness import PROGRAM, ROOT, TIMEOUT, free_port, wait_until

FML = "/character/agent/fml"
HELLO = """<fml-apml><bml><speech id="s1" language="french"><tm id="a"/>Déjà &amp; ça<tm id="b"/>
</speech></bml><fml><performative id="p" type="greet" start="0" end="1"/></fml></fml-apml>"""
LATIN_1 = ("<?xml version='1.0' encoding='ISO-8859-1'?>" + HELLO).encode("latin-1")
NOD = '<bml><head id="h" lexeme="NOD" start="0" end="1"/></bml>'
MALFORMED = {"B0.xml": 39, "test_bml_gaze_attributes.xml": 30, "step1_4.xml": 11}


def agent(port, attributes="", streams="off"):
    """With its streams off, a request waits for no sender."""
    return (f'<character name="agent"><greta fap="{streams}" bap="{streams}" audio="{streams}" '
            f'command="{port}" {attributes}/></character>')


@pytest.fixture
def port():
    with greta.CommandPort() as stand_in:
        yield stand_in


@pytest.fixture
def talking(serve):
    """A daemon, and a stand-in that plays what it is asked to."""
    with greta.Greta() as stand_in:
        daemon = serve(agent(stand_in.port, streams=0))
        yield daemon, stand_in.connect(daemon)


def states(client, request):
    return [event.state for event in client.events
            if (event.name, event.id) == ("request", request)]


def words(document):
    return "".join(ElementTree.fromstring(document).itertext()).split()


def test_a_file_reaches_greta_through_a_private_spool(talking, tmp_path):
    daemon, stand_in = talking
    modes = []
    play = stand_in.on_command
    stand_in.on_command = lambda command: (
        modes.append(pathlib.Path(command.text).stat().st_mode & 0o777), play(command))[1]
    path = tmp_path / "stop and renew.xml"
    path.write_bytes(LATIN_1)
    client = daemon.osc()
    client.ok("/subscribe")
    assert client.ok(FML, str(path), "hello") == ["hello"]
    command = stand_in.next()
    assert (command.type, command.properties) == ("animID", {})
    assert words(command.document) == ["Déjà", "&", "ça"]
    assert not re.search("stop|renew", command.name)
    client.wait_for_event(id="hello", state="finished")
    assert states(client, "hello") == ["accepted", "started", "finished"]
    spool = pathlib.Path(command.text).parent
    assert (spool.stat().st_mode & 0o777, modes) == (0o700, [0o600])
    wait_until(lambda: not any(spool.iterdir()))
    assert daemon.stop() == 0
    assert not spool.exists()


def test_every_real_document_arrives_intact_or_is_refused_with_its_line(serve, port, data):
    client = serve(agent(port.port)).osc("tcp")
    paths = [path for path in sorted(data.glob("fml/*")) if path.suffix != ".dtd"]
    assert len(paths) == 31
    for path in paths:
        if path.name in MALFORMED:
            assert f"{path}:{MALFORMED[path.name]}: " in client.error(FML, str(path))
            continue
        client.ok(FML, str(path))
        try:
            text = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            text = path.read_text(encoding="latin-1")
        assert words(port.next().document) == words(re.sub(r"<\?xml.*?\?>", "", text)), path


def test_a_document_may_be_a_string_a_blob_or_a_path_on_gretas_machine(serve, port):
    attributes = 'dominance="0.5" liking="-1" start-timeout="60"'
    client = serve(agent(port.port, attributes)).osc("tcp")
    long = HELLO.replace("ça", "ça " * 100_000)
    for source, text in ((HELLO, HELLO), (HELLO.encode("utf-16"), HELLO), (long, long)):
        client.ok(FML, source)
        assert words(port.next().document) == words(text)
    for path, name in ((r"C:\a\Hi.xml", "Hi"), (r"C:\b\Hi.xml", "Hi.2")):
        assert client.ok(FML, "greta:" + path) == [name]
    assert "still open" in client.error(FML, HELLO, "Hi")
    first, second = port.next(), port.next()
    assert (first.text, second.text) == (r"C:\a\Hi.xml", r"C:\b\Hi.xml")
    assert {key: float(value) for key, value in first.properties.items()} == {
        "Dominance": 0.5, "Liking": -1}


def test_refusals_name_the_cause(serve, port, tmp_path):
    others = '<character name="mute"/>' + agent("off").replace("agent", "off")
    client = serve(agent(port.port) + others).osc()
    secret = tmp_path / "secret.xml"
    secret.write_text("<password><hunter2></password>")
    assert "hunter2" not in client.error(FML, str(secret))
    assert "No such file" in client.error(FML, str(tmp_path / "missing.xml"))
    assert "not a regular file" in client.error(FML, str(tmp_path))
    assert "document:2: " in client.error(FML, "<bml>\n</fml>")
    assert "<greta>" in client.error("/character/mute/fml", HELLO)
    assert 'command="off"' in client.error("/character/off/fml", HELLO)
    assert port.commands.empty()


def test_a_shared_spool_is_named_as_greta_sees_it(serve, port, tmp_path):
    client = serve(agent(port.port, r'spool="shared" remote-spool="C:\spool"')).osc()
    (name,) = client.ok(FML, HELLO)
    assert port.next().text == rf"C:\spool\{name}.xml"
    assert words((tmp_path / "shared" / f"{name}.xml").read_bytes()) == words(HELLO)


def test_a_spool_that_cannot_be_written_fails_the_request(serve, port, tmp_path):
    (tmp_path / "file").touch()
    client = serve(agent(port.port, 'spool="file/spool"')).subscribe()
    client.ok(FML, HELLO)
    assert "file/spool" in client.wait_for_event(state="failed").detail


def test_the_text_route_picks_the_receiver_by_the_root(serve):
    with greta.CommandPort() as fml, greta.CommandPort(lambda _: "no parser") as bml:
        client = serve(agent("off", f'fml="{fml.port}" bml="{bml.port}"')).subscribe()
        (name,) = client.ok(FML, LATIN_1)
        command = fml.next()
        assert (command.type, command.id, words(command.text)) == ("FML", name, words(HELLO))
        client.ok(FML, NOD, "nod")
        assert bml.next().type == "BML"
        assert "no parser" in client.wait_for_event(id="nod", state="failed").detail


def test_requests_wait_in_order_for_greta_and_follow_its_restart(serve):
    with greta.CommandPort(listen=False) as late:
        client = serve(agent(late.port, 'wait-timeout="600"')).osc()
        for name in "abc":
            client.ok(FML, f"greta:{name}.xml")
        late.listen()
        assert [late.next().name for _ in "abc"] == list("abc")
        late.drop_connections()
        client.ok(FML, "greta:d.xml")
        assert late.next().name == "d"


def test_a_hung_command_port_fails_its_request_and_delays_nothing(serve):
    release = threading.Event()
    with greta.CommandPort(lambda _: release.wait(TIMEOUT) and None) as hung:
        daemon = serve(agent(hung.port, 'reply-timeout="1"', streams=0))
        senders = greta.Greta(listen=False).connect(daemon)
        client = daemon.subscribe()
        client.ok(FML, HELLO, "first")
        hung.next()
        with greta.Pusher(daemon.ports["agent.bap"]) as pusher:
            assert pusher.call(greta.HEARTBEAT).fields == {0: True}
        daemon.stream().next(stream.TICK)
        assert "no reply" in client.wait_for_event(id="first", state="failed").detail
        client.ok(FML, HELLO, "second")
        hung.next()
        assert daemon.stop() == 0
        release.set()
        senders.close()


def test_stop_and_fml_keep_their_order_in_a_bundle(talking):
    daemon, stand_in = talking
    client = daemon.subscribe()
    stop = osc.message("/character/agent/stop")
    client.send_packet(osc.bundle(osc.message(FML, HELLO, "stopped"), stop,
                                  osc.message(FML, HELLO, "played")))
    assert [client.answer()[0] for _ in range(3)] == ["/ok"] * 3
    client.wait_for_event(id="played", state="finished")
    assert states(client, "stopped") == ["accepted", "interrupted"]
    assert states(client, "played") == ["accepted", "started", "finished"]
    assert len(stand_in.played) == 1


def test_stop_tells_greta(talking):
    daemon, stand_in = talking
    stand_in.frames = 500
    client = daemon.subscribe()
    client.ok(FML, NOD)
    client.wait_for_event(state="started")
    client.ok("/character/agent/stop")
    stand_in.next()
    assert ElementTree.fromstring(stand_in.next().document).get("composition") == "replace"


def numbers(command, name, axes="xyz"):
    return [float(command.properties[f"{name}.{axis}"]) for axis in axes]


def test_objects_reach_greta_by_their_corner_and_again_after_a_restart(serve, port):
    daemon = serve(agent(port.port, streams=0))
    half = math.sqrt(0.5)
    daemon.ok("/object/cup", 1.0, 2.0, 3.0, 0.0, half, 0.0, half, 0.2, 0.4, 0.6)
    command = port.next()
    assert (command.type, command.properties["id"]) == ("object", "cup")
    assert numbers(command, "position") == pytest.approx([0.7, 1.8, 3.1], abs=1e-5)
    assert numbers(command, "orientation", "xyzw") == pytest.approx([0, half, 0, half], abs=1e-5)
    assert numbers(command, "scale") == pytest.approx([0.2, 0.4, 0.6], abs=1e-5)
    wait_until(lambda: daemon.status()["greta"][0]["command"]["messages"] == 1)
    port.drop_connections()
    with greta.Pusher(daemon.ports["agent.fap"]) as pusher:
        pusher.call(greta.HEARTBEAT)
        assert port.next().properties == command.properties


def test_moves_are_rate_limited_but_come_before_a_request(serve, port):
    daemon = serve(agent(port.port, 'agent="Camille" sync-rate="0.001"'))
    daemon.stream()
    first = port.next()
    assert (first.type, first.properties["id"]) == ("character", "Camille")
    for x in range(50):
        daemon.ok("/character/agent/place", x, 0, 2, 90)
    daemon.stream().next(stream.FRAME, x=49)
    daemon.ok(FML, HELLO)
    latest = port.next()
    assert numbers(latest, "position") == [49, 0, 2]
    assert numbers(latest, "orientation", "y") == pytest.approx([math.sqrt(0.5)], abs=1e-5)
    assert port.next().type == "animID"


def test_say(talking, tmp_path):
    daemon, stand_in = talking
    result = daemon.run("say", "--text", "Fish & <chips>, süß", "--id", "lunch", "--wait")
    assert (result.returncode, result.stdout) == (0, "lunch\n"), result.stderr
    assert words(stand_in.next().document) == ["Fish", "&", "<chips>,", "süß"]
    path = tmp_path / "nod.bml"
    path.write_text(NOD)
    assert daemon.run("say", path, "--character", "agent").returncode == 0
    assert b"NOD" in stand_in.next().document
    path.write_text("<bml>\n\n</fml>")
    result = daemon.run("say", path)
    assert result.returncode == 1 and f"{path}:3: " in result.stderr
    assert "nobody" in daemon.run("say", "--text", "Hi", "--character", "nobody").stderr
    assert daemon.run("say").returncode == 2


def test_a_second_text_waits_unless_it_interrupts(talking):
    daemon, stand_in = talking
    stand_in.frames = 40
    client = daemon.subscribe()
    for name in ("first", "second"):
        assert daemon.run("say", "--text", f"The {name}.", "--id", name).returncode == 0
    assert client.wait_for_event(name="speech", id="second").detail == "The second."
    stand_in.frames = 5
    assert daemon.run("say", "--text", "No.", "--id", "third", "--interrupt",
                      "--wait").returncode == 0
    client.wait_for_event(id="third", state="finished")
    assert [states(client, name)[-1] for name in ("first", "second")] == ["finished", "interrupted"]


def test_a_request_waits_for_gretas_senders(serve):
    with greta.Greta() as stand_in:
        daemon = serve(agent(stand_in.port, streams=0))
        stand_in.connect(daemon, streams=["fap", "bap"])
        client = daemon.subscribe()
        client.ok(FML, HELLO, "hello")
        time.sleep(0.7)
        assert stand_in.commands.empty()
        stand_in.connect(daemon, streams=["audio"])
        client.wait_for_event(id="hello", state="finished")


def test_say_waits_for_a_daemon_that_is_starting(serve):
    port = free_port()
    with greta.Greta() as stand_in, subprocess.Popen(
            [PROGRAM, "say", "--port", str(port), "--text", "Hello", "--wait"]) as say:
        time.sleep(0.3)
        stand_in.connect(serve(f'<osc port="{port}"/>' + agent(stand_in.port, streams=0)))
        assert say.wait(TIMEOUT) == 0


def test_say_wait_reports_a_failure(serve):
    with greta.CommandPort(listen=False) as away:
        result = serve(agent(away.port, 'wait-timeout="0.1"')).run("say", "--text", "Hi", "--wait")
    assert result.returncode == 1 and "failed" in result.stderr


def test_the_turn_taking_example(serve):
    examples = ROOT / "config" / "examples"
    with contextlib.ExitStack() as stack:
        gretas = {name: stack.enter_context(greta.Greta(tail=25))
                  for name in ("camille", "alice")}
        ports = iter(each.port for each in gretas.values())
        body = re.sub(r"<greta .*?/>",
                      lambda _: f'<greta fap="0" bap="0" audio="0" command="{next(ports)}"/>',
                      (examples / "two-agents.xml").read_text())
        daemon = serve(re.search(r"<character.*</character>", body, re.S)[0])
        for name, each in gretas.items():
            each.connect(daemon, name)
        client = daemon.subscribe()
        subprocess.run([sys.executable, examples / "turn_taking.py", str(daemon.ports["osc"])],
                       check=True, timeout=TIMEOUT)
        client.wait_for_event(id="turn-2", state="finished")
    assert [(each.character, each.state) for each in client.events if each.name == "speech"] == [
        (name, state) for name in ("camille", "alice", "camille") for state in ("started", "ended")]
    order = [(each.id, each.state) for each in client.events]
    assert order.index(("turn-1", "accepted")) < order.index(("turn-0", "finished"))
    assert "Long & slow," in " ".join(words(gretas["alice"].played[0].document))
