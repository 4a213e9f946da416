"""What `cmake --install` and the Debian package put in place, used as a user would."""

import csv
import datetime
import gzip
import os
import re
import shutil
import subprocess
import sys
import urllib.parse

import pytest

import harness

BUILD = harness.PROGRAM.parent

pytestmark = pytest.mark.toolchain


def output_of(*command):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    (deb,) = folder.glob("animblend_*.deb")
    return deb


@pytest.fixture(scope="module")
def root(package, tmp_path_factory):
    """The package's files, as if this folder were /."""
    folder = tmp_path_factory.mktemp("root")
    output_of("dpkg-deb", "--extract", package, folder)
    return folder


def test_package_has_every_part(package, root):
    files = files_under(root)
    for pattern in [
        "usr/bin/animblend",
        "usr/include/animblend/client.h",
        "usr/lib/.*libanimblend-client.so.1",
        "usr/lib/.*pkgconfig/animblend-client.pc",
        "usr/lib/sysusers.d/animblend.conf",
        "usr/share/animblend/clients/godot/.*gd",
        "usr/share/animblend/clients/javascript/connection.js",
        "usr/share/animblend/clients/python/animblend/py.typed",
        "usr/share/animblend/thrift/greta.thrift",
        "usr/share/animblend/clients/unity/.*cs",
        "usr/share/animblend/examples/.*xml",
        "usr/share/animblend/mannequin.glb",
        "usr/share/doc/animblend/copyright",
        "usr/share/doc/animblend/docs/installing.md",
    ]:
        assert any(re.fullmatch(pattern, name) for name in files), pattern
    kept_on_upgrade = output_of("dpkg-deb", "--info", package, "conffiles").split()
    assert kept_on_upgrade == ["/" + name for name in files if not name.startswith("usr/")]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_every_link_of_the_installed_manual_leads_somewhere(root):
    links = [(page, link) for page in (root / "usr/share/doc/animblend").rglob("*.md")
             for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8"))]
    assert len(links) > 100

    def is_dead(page, link):
        path, _, anchor = link.partition("#")
        target = (page.parent / path).resolve() if path else page
        return not (target.is_relative_to(root) and target.exists()) or (
            anchor and anchor not in anchors_of(target))
    assert [f"{page.name}: {link}" for page, link in links if is_dead(page, link)] == []


def test_the_installed_clients_load(root):
    packages = root / "usr/lib/python3/dist-packages"
    assert output_of("env", f"PYTHONPATH={packages}", "/usr/bin/python3", "-Bc",
                     "import animblend; print(animblend.__file__)").startswith(str(root))
    client = root / "usr/share/animblend/clients/javascript/connection.js"
    output_of("node", "--input-type=module", "--eval", f'import {{ Connection }} from "{client}"')


def test_the_example_study_says_what_was_heard(root, tmp_path, monkeypatch):
    monkeypatch.setattr(harness, "PROGRAM", root / "usr/bin/animblend")
    monkeypatch.setenv("PYTHONPATH", str(root / "usr/lib/python3/dist-packages"))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.chdir(shutil.copytree(root / "usr/share/animblend/examples/study", tmp_path / "s"))
    config = tmp_path / "s/study.xml"
    free_ports = '<osc port="0"/><stream port="0"/><web port="0"/>'
    config.write_text(config.read_text().replace("<recordings", free_ports + "<recordings"))
    daemon, began = harness.Daemon(config), datetime.datetime.now(datetime.timezone.utc)
    try:
        recordings = output_of(sys.executable, "study.py", "--port", str(daemon.ports["osc"]))
    finally:
        assert daemon.stop() == 0, daemon.log()
    logs = ["trial-1.csv", "trial-2.csv"]
    for recording, log in zip(recordings.splitlines(), logs, strict=True):
        output_of(harness.PROGRAM, "log", recording, "-o", log)

    table = list(csv.DictReader(output_of(sys.executable, "sentences.py", *logs).splitlines()))
    question = "What did you have for breakfast today?"
    assert [(row["trial"], row["text"], row["ending"]) for row in table] == [
        ("trial-1", "Hello.", "ended"), ("trial-1", question, "ended"),
        ("trial-1", "Thank you.", "ended"), ("trial-2", "Hello.", "ended"),
        ("trial-2", question, "cut"), ("trial-2", "Thank you.", "ended")]
    times = [datetime.datetime.fromisoformat(row["wall_time"]) for row in table]
    assert began < times[0] and times == sorted(times) and times[-1] < began.now(began.tzinfo)

    whole, cut = table[1], table[4]
    with open(logs[1], encoding="utf-8-sig", newline="") as rows:
        marks = {row["detail"]: float(row["time"]) for row in csv.DictReader(rows)
                 if (row["kind"], row["name"]) == ("event", "mark")}
    assert list(marks) == ["trial-2", "greeted", "participant speaks"]
    before_mark = marks["participant speaks"] - float(cut["time"])
    assert 0.75 < before_mark <= float(cut["seconds_heard"]) + 0.02 < float(whole["seconds_heard"])


def test_whoever_installs_the_package_joins_its_group(package, tmp_path):
    """The programs that would change this machine are stand-ins that say how they were called."""
    output_of("dpkg-deb", "--control", package, tmp_path)
    for name in ("gpasswd", "getent", "systemd-sysusers", "systemctl"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@"\n')
        (tmp_path / name).chmod(0o755)

    def calls(user):
        return output_of("env", "-i", f"PATH={tmp_path}:{os.defpath}", f"SUDO_UID={user}",
                         tmp_path / "postinst", "configure")
    assert "gpasswd --add nobody animblend" in calls(65534)
    assert "gpasswd" not in calls(0)


def test_package_names_its_libraries(package):
    depends = output_of("dpkg-deb", "--field", package, "Depends")
    for name in ("assimp", "glib2", "json-glib", "lo7", "soup-3", "thrift-c-glib", "xml2"):
        assert "lib" + name in depends


def test_cmake_installs_the_same_inside_its_prefix(root, tmp_path):
    output_of("env", f"DESTDIR={tmp_path}", "cmake", "--install", BUILD, "--prefix", "/opt/ab")
    assert files_under(tmp_path) == {"opt/ab/" + name for name in files_under(root / "usr")}


def test_unit_is_valid_and_hardened(root, tmp_path):
    shutil.copytree(root, tmp_path, symlinks=True, dirs_exist_ok=True)
    shutil.copy(shutil.which("kill"), tmp_path / "usr/bin")
    unit = tmp_path / "usr/lib/systemd/system/animblend.service"
    (unit.parent / "sysinit.target").write_text("[Unit]\nDefaultDependencies=no\n")
    verify = ["systemd-analyze", "verify", f"--root={tmp_path}", "--man=no", unit]
    result = subprocess.run(verify, capture_output=True, encoding="utf-8", check=False)
    assert (result.returncode, result.stderr) == (0, "")
    # Its exposure is scored from 0 to 100.
    output_of("systemd-analyze", "security", "--offline=yes", "--threshold=20", unit)


def test_service_configuration_loads(root):
    output_of(root / "usr/bin/animblend", "check", root / "etc/animblend/animblend.xml")


def test_manual_has_every_option(root, animblend):
    source = gzip.decompress((root / "usr/share/man/man1/animblend.1.gz").read_bytes())
    render = ["groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=999n"]
    page = subprocess.run(render, input=source, capture_output=True, check=True)
    assert page.stderr == b""
    sections = dict(re.findall(r"^   (\w+)\n((?: {7}.*\n|\n)+)", page.stdout.decode(), re.M))
    commands = re.findall(r"^  ([a-z]+) ", animblend("--help").stdout, re.M)
    assert "serve" in commands and list(sections) == commands
    for command in commands:
        for option in re.findall(r"--(?!help)[\w-]+", animblend(command, "--help").stdout):
            assert option in sections[command]


def fetch_scripts(daemon):
    """The viewer's page and every script that it leads to."""
    page = daemon.get("/").decode()
    waiting = {urllib.parse.urljoin("/", path) for path in re.findall(r'"([^"]+\.js)"', page)}
    scripts = {}
    while waiting:
        path = waiting.pop()
        scripts[path] = daemon.get(path).decode()
        imports = re.findall(
            r"""^[^*/\n]*(?:from |import\()['"](\.[^'"]+)['"]""", scripts[path], re.M)
        waiting |= {urllib.parse.urljoin(path, each) for each in imports} - scripts.keys()
    return scripts


def is_talking(daemon):
    lines = daemon.watch(0.5)
    rigs = [line for line in lines if line["type"] == "rig"]
    frames = [line for line in lines if line["type"] == "frame"]
    return any(frame["shapes"][rigs[0]["shapes"].index("jawOpen")] > 0.05 for frame in frames)


def allowed_calls(group):
    lines = output_of("systemd-analyze", "syscall-filter", group).split("\n")[1:]
    names = [line.strip() for line in lines if line.strip() and "#" not in line]
    return set().union(*(allowed_calls(name) if name[0] == "@" else {name} for name in names))


def test_demo_needs_no_checkout_and_fits_the_sandbox(root, tmp_path, monkeypatch):
    monkeypatch.setattr(harness, "PROGRAM", root / "usr/bin/animblend")
    monkeypatch.chdir(tmp_path)
    config, trace = tmp_path / "demo.xml", tmp_path / "trace"
    config.write_text(harness.configuration(), encoding="utf-8")
    daemon = harness.Daemon(config, command="demo", prefix=("strace", "-D", "-f", "-o", trace))
    try:
        assert any("WebGLRenderer" in text for text in fetch_scripts(daemon).values())
        harness.wait_until(lambda: is_talking(daemon))
    finally:
        assert daemon.stop() == 0, daemon.log()

    calls = trace.read_text(encoding="utf-8")
    assert f'"{config}"' in calls
    assert f'"{harness.ROOT}/' not in calls and f'"{BUILD}/' not in calls
    made = set(re.findall(r"^\d+ +(\w+)\(", calls, re.M))
    assert "bind" in made and made <= allowed_calls("@system-service")
