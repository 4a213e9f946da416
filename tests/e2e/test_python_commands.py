"""The package has a method for each command.

The rows come from the manual, which tests/docs/test_reference.c holds to the daemon's own table.
"""

import inspect
import re
import socket
import threading

import pytest

import osc
from harness import HOST, ROOT
from package import client


def documented_addresses():
    manual = "\n".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    tables = re.findall(r"^\| [Aa]ddress \| [Aa]rguments .*\n((?:\|.*\n)+)", manual, re.M)
    return sorted(re.findall(r"^\| `(/[^`]*)`", "".join(tables), re.M))


def agree_to_everything(listener, heard):
    with listener.accept()[0] as connection, connection.makefile("rb") as packets:
        while head := packets.read(4):
            address = packets.read(int.from_bytes(head, "big")).split(b"\0")[0].decode()
            heard.append(address)
            answer = ("/status", "{}") if address == "/status" else ("/ok", address)
            connection.sendall(osc.length_prefixed(osc.message(*answer)))


@pytest.fixture
def spied():
    """The object that has the methods under each prefix, and the addresses that they have sent."""
    heard = []
    with socket.create_server((HOST, 0)) as listener:
        threading.Thread(target=agree_to_everything, args=(listener, heard), daemon=True).start()
        with client.connect(port=listener.getsockname()[1]) as daemon:
            character = daemon.character("C")
            yield {"/character/C/layer/L/": character.layer("L"), "/character/C/": character,
                   "/": daemon}, heard


def split(address, owners):
    """Gives its owner, its method's name, and the names in it."""
    prefix = next(each for each in owners if address.startswith(each))
    words = address[len(prefix):].split("/")
    return (owners[prefix], "_".join(each for each in words if each.islower()),
            [each for each in words if each.isupper()])


def test_every_command_is_a_method_that_sends_it(spied):
    owners, heard = spied
    addresses = documented_addresses()
    assert len(addresses) > 25
    for address in addresses:
        owner, name, names = split(address, owners)
        method = getattr(owner, name)
        needed = [each for each in inspect.signature(method).parameters.values()
                  if each.default is each.empty and each.kind != each.VAR_POSITIONAL]
        method(*names, *(b"" if each.name == "samples" else "x" for each in needed[len(names):]))
        assert heard[-1] == address


@pytest.mark.parametrize("name", ["Daemon", "Character", "Action", "Speech"])
def test_asyncio_has_the_same_methods(name):
    def parameters(kind):
        return {name: list(inspect.signature(method).parameters)
                for name, method in inspect.getmembers(kind, inspect.isfunction)
                if not name.startswith("_")}
    assert parameters(getattr(client.aio, name)) == parameters(getattr(client, name))
