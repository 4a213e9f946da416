"""The Python package, from the sources. A fixture already has the name `animblend`."""

import sys

from harness import ROOT

SOURCES = ROOT / "src/clients/python"
sys.path.insert(0, str(SOURCES))

import animblend as client  # noqa: E402

__all__ = ["SOURCES", "client"]
