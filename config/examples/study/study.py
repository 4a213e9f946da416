#!/usr/bin/env python3
"""Runs the two trials of study.xml, and prints the path of each one's recording."""

from __future__ import annotations

import argparse
import time

import animblend

QUESTION = "What did you have for breakfast today?"
# The seconds after which the participant cuts in. In a real study, a microphone would tell.
TRIALS = {"trial-1": None, "trial-2": 0.8}


def run_trial(daemon: animblend.Daemon, name: str, cuts_in_after: float | None) -> str:
    ana = daemon.character("ana")
    ana.reset()
    path = daemon.record(name)
    daemon.mark(name)
    daemon.cue("greet").wait()

    question = ana.say(QUESTION, f"{name}-question")
    if cuts_in_after is not None:
        for event in daemon.events(timeout=30):
            if (event.name, event.id, event.state) == ("speech", question.id, "started"):
                break
        time.sleep(cuts_in_after)
        daemon.mark("participant speaks")
        ana.stop()
    question.wait()

    daemon.cue("thank").wait()
    daemon.record()
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=9400, help="the daemon's OSC port")
    with animblend.connect(port=parser.parse_args().port) as daemon:
        for name, cuts_in_after in TRIALS.items():
            print(run_trial(daemon, name, cuts_in_after))


if __name__ == "__main__":
    main()
