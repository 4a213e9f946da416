"""The Python package from the sources, for tests and for the programs that they start.

A fixture already has the name `animblend`.
"""

import os
import sys

from harness import ROOT

SOURCES = ROOT / "src/clients/python"
sys.path.insert(0, str(SOURCES))
os.environ["PYTHONPATH"] = str(SOURCES)

import animblend as client  # noqa: E402

__all__ = ["SOURCES", "client"]
