"""Directs the characters of a running animblend daemon. The manual's python.md is the guide.

    with animblend.connect() as daemon:
        daemon.character("agent").walk(1, 2).wait()
"""

from . import aio
from ._blocking import Action, Character, Daemon, Layer, Speech, connect
from ._frames import Frame, Joint
from ._session import Disconnected, Error, Event

__all__ = ["Action", "Character", "Daemon", "Disconnected", "Error", "Event", "Frame", "Joint",
           "Layer", "Speech", "aio", "connect"]
