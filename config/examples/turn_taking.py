#!/usr/bin/env python3
"""Two characters speak in turn, each as soon as the other's voice has stopped.

    animblend serve --config two-agents.xml &
    python3 turn_taking.py [OSC_PORT]
"""

import sys
from xml.sax.saxutils import escape

import animblend

DIALOGUE = [
    ("camille", "alice", "Hello, Alice. How was the journey?"),
    ("alice", "camille", "Long & slow, but here I am."),
    ("camille", "alice", "Then let us begin."),
]


def fml(text: str) -> str:
    """With an intention, for which GRETA finds gestures. say(text) would only speak."""
    return f"""<fml-apml>
      <bml><speech id="s1" start="0" language="english">
        <tm id="tm0"/>{escape(text)}<tm id="tm1"/>
      </speech></bml>
      <fml><performative id="p1" type="inform" start="s1:tm0" end="s1:tm1" importance="1"/></fml>
    </fml-apml>"""


def main(port: int) -> None:
    with animblend.connect(port=port) as daemon:
        for turn, (speaker, listener, text) in enumerate(DIALOGUE):
            print(f"{speaker}: {text}", flush=True)
            daemon.character(listener).look(speaker)
            daemon.character(speaker).look()
            # Not wait(): the gestures may go on for seconds after the voice.
            daemon.character(speaker).fml(fml(text), id=f"turn-{turn}").wait_silent()


if __name__ == "__main__":
    try:
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 9400)
    except animblend.Error as error:
        sys.exit(str(error))
