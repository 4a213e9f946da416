#!/usr/bin/env python3
"""Two characters speak in turn, each as soon as the other has finished.

    animblend serve --config two-agents.xml &
    python3 turn_taking.py [OSC_PORT]

It needs only Python's standard library: every argument that it sends or reads is a string.
"""

import socket
import struct
import sys
from xml.sax.saxutils import escape

DIALOGUE = [
    ("camille", "alice", "Hello, Alice. How was the journey?"),
    ("alice", "camille", "Long & slow, but here I am."),
    ("camille", "alice", "Then let us begin."),
]


class Daemon:
    """OSC over TCP, each packet preceded by its length."""

    def __init__(self, port: int) -> None:
        self._stream = socket.create_connection(("127.0.0.1", port)).makefile("rwb")

    def send(self, address: str, *arguments: str) -> None:
        words = [text.encode() for text in (address, "," + "s" * len(arguments), *arguments)]
        packet = b"".join(word + bytes(4 - len(word) % 4) for word in words)
        self._stream.write(struct.pack(">I", len(packet)) + packet)
        self._stream.flush()

    def receive(self) -> list[str]:
        """A message's address and its leading string arguments."""
        head = self._stream.read(4)
        if len(head) < 4:
            sys.exit("the daemon has gone")
        packet = self._stream.read(int.from_bytes(head, "big"))

        def take() -> str:
            nonlocal packet
            word = packet[:packet.index(0)]
            packet = packet[len(word) + 4 - len(word) % 4:]
            return word.decode()

        address, tags = take(), take()[1:]
        return [address] + [take() for _ in range(len(tags) - len(tags.lstrip("s")))]


def fml(text: str) -> str:
    return f"""<fml-apml>
      <bml><speech id="s1" start="0" language="english">
        <tm id="tm0"/>{escape(text)}<tm id="tm1"/>
      </speech></bml>
      <fml><performative id="p1" type="inform" start="s1:tm0" end="s1:tm1" importance="1"/></fml>
    </fml-apml>"""


def wait_for_end(daemon: Daemon, request: str) -> None:
    """Every accepted request ends in exactly one of finished, interrupted and failed."""
    while True:
        address, *arguments = daemon.receive()
        if address == "/error":
            sys.exit(": ".join(arguments))
        if address == "/event/request" and arguments[1] == request:
            state, detail = arguments[2:4]
            if state == "failed":
                sys.exit(f"{request} failed: {detail}")
            if state in ("finished", "interrupted"):
                return


def main() -> None:
    daemon = Daemon(int(sys.argv[1]) if len(sys.argv) > 1 else 9400)
    daemon.send("/subscribe")
    for turn, (speaker, listener, text) in enumerate(DIALOGUE):
        print(f"{speaker}: {text}", flush=True)
        daemon.send(f"/character/{listener}/look", speaker)
        daemon.send(f"/character/{speaker}/look")
        daemon.send(f"/character/{speaker}/fml", fml(text), f"turn-{turn}")
        wait_for_end(daemon, f"turn-{turn}")


if __name__ == "__main__":
    main()
