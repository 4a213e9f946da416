"""What is particular to Windows, with the unpacked zip under Wine; see tests/windows/run.sh."""

import contextlib
import json
import os
import pathlib
import re
import shutil
import signal
import socket
import subprocess
import urllib.request

import numpy as np
import pytest

import baking
import greta
import osc
import stream
from harness import HOST, ROOT, TIMEOUT, configuration, run, wait_until
from test_recordings import degrees_between

EXE = pathlib.Path(os.environ["AB_WINDOWS_PROGRAM"])
BUILD = ROOT / "build-windows"
LINUX = ROOT / "build" / "animblend"
DEMO = EXE.parent / "config" / "demo" / "push-demo.abrec"
AGENT = "/character/agent/"
END = 0x80  # the channel of a recording's last record
SYSTEM_DLLS = re.compile(
    r"api-ms-win-crt-.*|(advapi32|bcrypt|dnsapi|iphlpapi|kernel32|ole32|shell32|shlwapi|user32"
    r"|winmm|ws2_32|wsock32)\.dll")


def windows(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture(scope="session")
def actor(tmp_path_factory):
    """Outside the zip's folder, which stays as it was unpacked."""
    folder = tmp_path_factory.mktemp("les acteurs")
    for file in [BUILD / "program" / "tests" / "actor.exe", *EXE.parent.glob("*.dll")]:
        shutil.copy(file, folder)
    return folder / "actor.exe"


@contextlib.contextmanager
def console_window(actor, arguments=""):
    """Runs the program in a console of its own, which is then closed."""
    window = subprocess.Popen(["wine", actor, "window", f'"{windows(EXE)}" {arguments}'],
                              stdin=subprocess.PIPE)
    try:
        yield
    finally:
        window.stdin.close()
        assert window.wait(TIMEOUT) == 0


def get(url):
    with contextlib.suppress(OSError):
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as response:
            return response.read()


def test_the_zip_has_every_library_and_its_licence():
    binaries = [*EXE.parent.glob("*.dll"), *EXE.parent.glob("*.exe")]
    headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", *binaries], text=True)
    needed = {name.lower() for name in re.findall(r"DLL Name: (.*)", headers)}
    packed = {path.name for path in binaries}
    assert {name for name in needed - packed if not SYSTEM_DLLS.fullmatch(name)} == set()
    licences = " ".join(path.stem for path in (EXE.parent / "licences").iterdir())
    for part in ("glib", "libxml2", "libsoup", "thrift", "liblo", "assimp", "sndfile", "mpg123",
                 "vc14_runtime", "three.js", "mingw"):
        assert part in licences


def test_the_manuals_links_lead_somewhere():
    for page in [EXE.parent / "README.md", *(EXE.parent / "docs").glob("*.md")]:
        for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text()):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


def test_a_double_click_starts_the_demo_and_opens_the_viewer(actor, tmp_path):
    opened = tmp_path / "opened"
    browser = f'"{windows(actor)}" browser "{windows(opened)}" "%1"'
    subprocess.run(["wine", "reg", "delete", r"HKCR\http\shell\open", "/f"], check=False)
    subprocess.run(["wine", "reg", "add", r"HKCR\http\shell\open\command", "/ve", "/d", browser,
                    "/f"], check=True)
    with console_window(actor):
        wait_until(opened.exists)
        assert b"<html" in get(opened.read_text())
        with contextlib.closing(stream.Client((HOST, 9401))) as renderer:
            assert renderer.next(stream.AUDIO).total > 0
            assert renderer.next(stream.FRAME).rest != renderer.next(stream.FRAME).rest


def test_without_a_console_of_its_own_it_shows_the_usage():
    result = run()
    assert result.returncode == 2 and "Usage: animblend" in result.stderr


def assert_whole(recording, tmp_path):
    assert greta.read_recording(recording)[-1].channel == END
    lines = baking.make("bake", tmp_path / "baked.jsonl", recording)
    assert [event["detail"] for event in baking.events(lines, "mark")] == ["the last"]


def test_ctrl_c_ends_a_recording_whole(serve, tmp_path):
    recording = tmp_path / "séance 日本.abrec.gz"
    running = serve(None, "--record", windows(recording))
    running.ok("/mark", "the last")
    assert running.stop() == 0
    assert_whole(recording, tmp_path)


def is_private(path):
    """Wine keeps access lists as modes, and shows an owner's rights in the group's too."""
    return path.stat().st_mode & 0o007 == 0


def test_a_recording_its_log_and_the_spool_are_private(serve, tmp_path):
    recording = tmp_path / "run.abrec"
    recording.touch(0o644)
    with greta.CommandPort() as port:
        running = serve(f'<character name="agent"><greta fap="off" bap="0" audio="off" '
                        f'command="{port.port}"/></character>', "--record", recording)
        with greta.Pusher(running.ports["agent.bap"]) as pusher:
            pusher.call(greta.envelope("isStarted"))
            running.ok(AGENT + "fml", '<bml><speech id="s">Hello</speech></bml>')
            assert is_private(greta.local_path(port.next().text).parent)
    second = run("serve", "--config", running.config, "--record", recording)
    assert second.returncode == 1 and "another animblend is writing it" in second.stderr
    assert running.stop() == 0
    assert run("log", recording, "-o", tmp_path / "run.csv").returncode == 0
    assert is_private(recording) and is_private(tmp_path / "run.csv")
    baking.make("bake", tmp_path / "open.csv", "--seconds", 0.1)
    assert not is_private(tmp_path / "open.csv")
    assert run("bake", recording, "--seconds", 0.1, "-o", tmp_path / "open.csv").returncode == 0
    assert is_private(tmp_path / "open.csv")


def test_ctrl_c_in_a_bake_leaves_the_old_output_and_nothing_else(tmp_path):
    out = baking.write(tmp_path / "out.jsonl", "precious")
    with subprocess.Popen(["wine", EXE, "bake", "--seconds", "1e6", "-o", out]) as bake:
        try:
            wait_until(lambda: len(list(tmp_path.iterdir())) == 3)
        finally:
            bake.send_signal(signal.SIGINT)
        assert bake.wait(TIMEOUT) == 1
    assert list(tmp_path.iterdir()) == [out] and out.read_text() == "precious"


def test_closing_the_console_ends_a_recording_whole(actor, tmp_path):
    recording = tmp_path / "closed.abrec"
    with console_window(actor, f'serve --record "{windows(recording)}"'):
        wait_until(lambda: get(f"http://{HOST}:9402/status"))
        with contextlib.closing(osc.Client((HOST, 9400), "tcp")) as client:
            client.ok("/mark", "the last")
    assert_whole(recording, tmp_path)


def test_logging_off_ends_a_recording_whole(serve, tmp_path):
    running = serve(None, "--record", tmp_path / "evening.abrec")
    running.ok("/mark", "the last")
    subprocess.run(["wine", "wineboot", "--end-session"], check=False, timeout=TIMEOUT)
    assert running.process.wait(TIMEOUT) == 0
    assert_whole(tmp_path / "evening.abrec", tmp_path)


def assert_bakes_as_on_linux(tmp_path, avatar, *inputs):
    copy = shutil.copy(avatar, tmp_path / f"Amélie{avatar.suffix}")
    arguments = ["bake", "--avatar", copy.name, *inputs, "-o"]
    subprocess.run([LINUX, *arguments, "linux.jsonl"], cwd=tmp_path, check=True)
    result = run(*arguments, "windows.jsonl", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    ours, theirs = (baking.read(tmp_path / f"{name}.jsonl") for name in ("windows", "linux"))
    assert [line["type"] for line in ours] == [line["type"] for line in theirs]
    ours, theirs = ({key: np.array([frame[key] for frame in baking.frames(lines)])
                     for key in ("r", "t", "shapes")} for lines in (ours, theirs))
    assert degrees_between(theirs["r"], theirs["r"][0]).max() > 20
    worst = degrees_between(ours["r"], theirs["r"]).max()
    print(f"{avatar.name}: {len(ours['r'])} frames agree within {worst:.2g} degrees")
    assert worst < 0.01
    for key in ("t", "shapes"):
        assert np.allclose(ours[key], theirs[key], rtol=1e-5, atol=1e-4)


def test_a_bake_agrees_with_linux(tmp_path):
    assert_bakes_as_on_linux(tmp_path, EXE.parent / "mannequin.glb", DEMO)


@pytest.mark.parametrize("avatar, recording", [
    ("rigs/rpm-a-pose.glb", "push-emotions"), ("vrm/Godette-vrm0.vrm", "push-gaze-head-torso"),
    ("fbx/rocketbox-Female_Adult_01.fbx", "push-append")])
def test_so_does_one_of_a_real_avatar(data, tmp_path, avatar, recording):
    assert_bakes_as_on_linux(tmp_path, data / "assets" / avatar,
                             data / "recordings" / f"{recording}.abrec")


def test_the_vector_kernels_are_built_in():
    kernels = [json.loads(subprocess.check_output(
        [*program, "bench", "--json", "--only", "h67/1", "--rounds", "1"]))["kernel"]
        for program in (["wine", EXE], [LINUX])]
    assert kernels[0] == kernels[1]


def test_more_clients_than_one_wait_can_watch(serve):
    running = serve(root='rate="10"')
    renderers = [running.stream() for _ in range(70)]
    assert renderers[-1].call("/mark", "all")[0] == "/ok"
    for renderer in renderers[:-1]:
        assert renderer.next(stream.EVENT, detail="all") and renderer.next(stream.FRAME)
    assert renderers[0].call("/mark", "first")[0] == "/ok"
    assert running.status()["stream"]["clients"] == 70


@pytest.mark.parametrize("command", ["fml", "speak"])
def test_network_and_device_paths_are_refused(daemon, tmp_path, command):
    """The first names a file that is there, so only its spelling can be at fault."""
    file = tmp_path / "there"
    baking.write_tone(file, 0.1)
    client = daemon.osc("tcp")
    for path in ("\\\\?\\" + windows(file), r"\\localhost\share\a", "//localhost/share/a",
                 r"\\.\NUL", "NUL", windows(tmp_path / "nul.xml"), windows(file) + ":stream"):
        assert "network or device path" in client.error(AGENT + command, path)


def test_a_recording_is_not_named_after_a_device(serve, tmp_path):
    client = serve('<recordings folder="séances"/><character name="agent"/>').osc("tcp")
    for name in ("NUL", "nul.abrec", "a:b", "10:30"):
        assert "no plain file" in client.error("/record", name)
    assert client.ok("/record", "première")[0].endswith(r"\séances\première.abrec")
    assert (tmp_path / "séances" / "première.abrec").exists()


# Wine does not say whose an IPv6 TCP socket is.
@pytest.mark.parametrize("protocol, host", [("tcp", HOST), ("udp", HOST), ("udp", "::1")])
def test_only_the_daemons_user_is_served(daemon, actor, protocol, host):
    packet = osc.message("/mark", "x")

    def ask(part):
        return subprocess.run(
            ["wine", actor, part, protocol, host, str(daemon.ports["osc"])], capture_output=True,
            input=osc.length_prefixed(packet) if protocol == "tcp" else packet, timeout=TIMEOUT,
            check=True).stdout

    assert b"/ok" in ask("client")
    assert b"refused a program of another user" in ask("stranger")


def test_a_voice_is_a_windows_program(serve, actor, tmp_path):
    (tmp_path / "sons").mkdir()
    baking.write_tone(tmp_path / "sons" / "é.wav", 0.3)
    running = serve(f"""<character name="agent">
        <voice command='"{windows(actor)}" voice sons\\é.wav' timeout="5"/></character>""")
    client, renderer = running.subscribe(), running.stream()
    client.ok(AGENT + "say", "hang", "a")
    assert "timeout" in client.wait_for_event(id="a", state="failed").detail
    text = 'Été & "%PATH%" ' * 300
    client.ok(AGENT + "say", text, "b")
    assert renderer.next(stream.AUDIO, request="b").total == 4800
    assert (tmp_path / "heard.txt").read_bytes().decode() == text + "\n"


def test_a_log_that_nobody_reads_holds_nothing_up(tmp_path):
    config = baking.write(tmp_path / "a.xml", configuration())
    with subprocess.Popen(["wine", EXE, "serve", "--config", config, "--log-level", "info"],
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            port = int(re.search(rb"osc=(\d+)", process.stdout.readline())[1])
            with contextlib.closing(osc.Client((HOST, port), "tcp")) as client:
                for _ in range(500):
                    client.ok("/mark", "x" * 1000)
        finally:
            process.kill()


def test_the_unix_socket_says_that_it_is_missing(tmp_path):
    config = baking.write(tmp_path / "a.xml", configuration(
        '<stream port="0" socket="s"/><character name="agent"/>'))
    result = run("serve", "--config", config)
    assert result.returncode == 1 and "on Windows the stream has no Unix socket" in result.stderr


def test_the_viewers_scripts_have_their_type(daemon):
    with socket.create_connection((HOST, daemon.ports["web"])) as connection:
        connection.sendall(b"GET /three/build/three.module.js HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert b"Content-Type: text/javascript" in connection.makefile("rb").read()
