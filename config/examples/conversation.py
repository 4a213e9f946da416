#!/usr/bin/env python3
"""A character that listens, thinks and speaks, and that you can interrupt.

    animblend serve --config voice.xml &
    python3 conversation.py
    python3 conversation.py --url http://localhost:11434/v1/chat/completions --model llama3.2

Type a line to speak to it; another line barges in. Replace utterances() to use a speech recogniser.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import sys
import threading
import urllib.request
from typing import Callable

import animblend
from animblend import aio

History = list[dict[str, str]]
Reply = Callable[[History], str]

ROLE = "You are talking with a visitor, aloud. Answer in one or two plain sentences."
VISITOR = (0, 1.6, 2)
ASIDE = (1.2, 2.2, 2)
MODEL_SECONDS = 60


def echo(history: History) -> str:
    """The reply function: from the conversation so far, what to say next. It runs in a thread."""
    return f"You said: {history[-1]['content']}. Please, do tell me more about that."


def ask_model(url: str, model: str, history: History) -> str:
    """Likewise, from any server that has the chat completions interface."""
    body = json.dumps({"model": model, "messages": history}).encode()
    request = urllib.request.Request(url, body, {"Content-Type": "application/json"})
    with urllib.request.urlopen(request, timeout=MODEL_SECONDS) as response:
        return str(json.load(response)["choices"][0]["message"]["content"])


def utterances() -> asyncio.Queue[str | None]:
    """What the visitor says, and then None."""
    heard: asyncio.Queue[str | None] = asyncio.Queue()
    loop = asyncio.get_running_loop()

    def read() -> None:
        for line in filter(None, map(str.strip, sys.stdin)):
            loop.call_soon_threadsafe(heard.put_nowait, line)
        loop.call_soon_threadsafe(heard.put_nowait, None)
    threading.Thread(target=read, daemon=True).start()
    return heard


async def take_turn(agent: aio.Character, reply: Reply, history: History) -> None:
    """Thinks, and then speaks. Cancelling it is barging in."""
    print("(thinking)", flush=True)
    await agent.look(ASIDE)
    text = await asyncio.to_thread(reply, list(history))
    await agent.look(VISITOR)
    print(f"agent: {text}", flush=True)
    speech = agent.say(text)
    try:
        await speech.wait_silent()
    except asyncio.CancelledError:
        await agent.stop()
        await speech.wait_silent()
        # The model should know what the visitor did not hear.
        text += f" [interrupted after {speech.heard_seconds:.1f} s]"
    history.append({"role": "assistant", "content": text})
    print("(listening)", flush=True)


async def converse(agent: aio.Character, reply: Reply) -> None:
    history = [{"role": "system", "content": ROLE}]
    heard = utterances()
    await agent.look(VISITOR)
    print("(listening)", flush=True)
    line = await heard.get()
    while line is not None:
        history.append({"role": "user", "content": line})
        turn = asyncio.create_task(take_turn(agent, reply, history))
        listening = asyncio.create_task(heard.get())
        await asyncio.wait([turn, listening], return_when=asyncio.FIRST_COMPLETED)
        if listening.done() and listening.result() is not None:
            turn.cancel()
        await asyncio.wait([turn])
        if not turn.cancelled():
            turn.result()
        line = await listening


async def main() -> None:
    parser = argparse.ArgumentParser(description="Talk with a character.")
    parser.add_argument("--port", type=int, default=9400, help="the daemon's OSC port")
    parser.add_argument("--character", default="agent")
    parser.add_argument("--url", help="a language model's chat completions; without it, an echo")
    parser.add_argument("--model", default="")
    options = parser.parse_args()

    def reply(history: History) -> str:
        return ask_model(options.url, options.model, history) if options.url else echo(history)

    async with aio.connect(port=options.port) as daemon:
        await converse(daemon.character(options.character), reply)


if __name__ == "__main__":
    try:
        asyncio.run(main())
    except (animblend.Error, OSError) as error:
        sys.exit(str(error))
