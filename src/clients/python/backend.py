"""Builds the package for pip (PEP 517).

The usual backends have to be downloaded first, and setuptools writes beside the sources. This one
also works on a lab's machine with no network, and from the read-only copy under /usr/share.
"""

from __future__ import annotations

import base64
import hashlib
import pathlib
import tarfile
import zipfile

NAME = "animblend-0.2.0"
METADATA = """\
Metadata-Version: 2.1
Name: animblend
Version: 0.2.0
Summary: Directs the characters of a running animblend daemon
License: MIT
Requires-Python: >=3.9
"""
WHEEL = "Wheel-Version: 1.0\nGenerator: animblend\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
SOURCES = sorted(path for path in pathlib.Path("animblend").iterdir() if path.is_file())


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    files = {path.as_posix(): path.read_bytes() for path in SOURCES}
    files[f"{NAME}.dist-info/METADATA"] = METADATA.encode()
    files[f"{NAME}.dist-info/WHEEL"] = WHEEL.encode()
    record = "".join(record_line(*each) for each in files.items())
    files[f"{NAME}.dist-info/RECORD"] = f"{record}{NAME}.dist-info/RECORD,,\n".encode()
    path = pathlib.Path(wheel_directory, f"{NAME}-py3-none-any.whl")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
    return path.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    path = pathlib.Path(sdist_directory, f"{NAME}.tar.gz")
    with tarfile.open(path, "w:gz") as archive:
        for source in (*map(str, SOURCES), "backend.py", "pyproject.toml"):
            archive.add(source, f"{NAME}/{source}")
    return path.name
