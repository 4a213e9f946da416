"""The shared protocol vectors, and what the clients do about a peer that breaks the protocol."""
import base64
import json
import random

import pytest

from harness import ROOT, free_port

from . import figures
from .scripted import wire

pytestmark = pytest.mark.toolchain

VECTORS = json.loads((ROOT / "tests/wire/vectors.json").read_text())
BY_NAME = {vector["name"]: bytes.fromhex(vector["hex"]) for vector in VECTORS["vectors"]}
# The clients have no use for these fields, and skip them.
SKIPPED = {"web_port", "software", "avatar", "node", "tick"}
WORDS = {"version": "protocol version 2", "foreign": "not an animblend stream",
         "size": "a message claims", "cut": "ended inside a message", "malformed": ""}


def assert_matches(found, wanted, where):
    if isinstance(wanted, dict):
        for key in wanted.keys() - (SKIPPED - found.keys()):
            assert_matches(found[key], wanted[key], f"{where}.{key}")
    elif isinstance(wanted, list):
        assert len(found) == len(wanted), where
        for index, pair in enumerate(zip(found, wanted)):
            assert_matches(*pair, f"{where}[{index}]")
    else:
        assert found == pytest.approx(wanted, abs=VECTORS["tolerance"], rel=0), where


def decode(engine, data, piece_size):
    return engine.ask("decode", base64.b64encode(data).decode(), piece_size)


@pytest.mark.parametrize("piece_size", [1, 1 << 20])
def test_vectors_decode(engine, piece_size):
    for vector in VECTORS["vectors"]:
        result = decode(engine, BY_NAME[vector["name"]], piece_size)
        assert_matches(result["messages"], vector["messages"], vector["name"])
        kind = vector.get("error")
        assert bool(result["error"]) == bool(kind), vector["name"]
        assert WORDS.get(kind, "") in result["error"], vector["name"]
        assert result["ended"] == (kind in (None, "cut")), vector["name"]


def test_requests_encode(engine):
    fields = {"subscribe": ("flags", "rate", "names"), "command": ("token", "address", "arguments")}
    for request in VECTORS["requests"]:
        kind = request["type"]
        encoded = engine.ask("encode_" + kind, *(request[field] for field in fields[kind]))
        assert base64.b64decode(encoded).hex() == request["hex"], request["name"]


def test_a_number_that_is_not_finite_is_refused(engine):
    data = BY_NAME["every kind"].replace(wire.floats([100.5]), wire.floats([float("nan")]))
    assert "not finite" in decode(engine, data, len(data))["error"]


def test_changed_bytes_never_break_the_decoder(engine):
    choose = random.Random(1)
    refusals = set()
    for _ in range(40):
        data = bytearray(BY_NAME["every kind"])
        for _ in range(3):
            data[choose.randrange(len(data))] = choose.choice((0, 0x7F, 0x80, 0xFF))
        refusals.add(decode(engine, data, len(data))["error"])
    assert "" in refusals and len(refusals) > 3


@pytest.mark.parametrize("vector, kind", [
    ("newer version", "version"), ("ends in a frame", "cut"), ("size of 4 GiB", "size")])
def test_a_bad_stream_is_reported_and_the_next_one_played(engine, scripted, vector, kind):
    scripted.openings = [BY_NAME[vector]]
    engine.build(figures.imported(scripted.joints, 1), scripted.port)
    state = engine.until_problem(WORDS[kind])
    assert any(problem.startswith(f"127.0.0.1:{scripted.port}: ") for problem in state["problems"])
    scripted.expect("/character/agent/place", 0, 0, 0, 0)
    engine.until_live()


def test_no_daemon_is_reported_once_and_fails_each_request(engine):
    engine.build(figures.imported(figures.humanoid(), 1), free_port())
    for count in (1, 2):
        engine.call("say", "hello.xml")
        state = engine.until(lambda state: not state["requests"][count - 1]["waiting"])
    assert [request["state"] for request in state["requests"]] == ["failed", "failed"]
    assert len(state["problems"]) == 1 and "cannot connect" in state["problems"][0]
    assert not state["busy"]


def test_a_missing_character_is_named(engine, scripted):
    engine.build(figures.imported(scripted.joints, 1), scripted.port, character="agnet")
    assert not engine.until_problem("there is no character 'agnet'")["live"]
    engine.configure(character="agent")
    engine.until_live()
