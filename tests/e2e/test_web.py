"""What the web port gives out, and to whom."""

import http.client
import json
import re

import pytest

from glb_file import Glb
from harness import AGENT, HOST, TIMEOUT, wait_until

UPGRADE = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13",
           "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ=="}


def request(daemon, path, method="GET", body=None, **headers):
    connection = http.client.HTTPConnection(HOST, daemon.ports["web"], timeout=TIMEOUT)
    connection.request(method, path, body, headers)
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def test_the_viewer_and_the_mannequin_are_served(daemon):
    page = request(daemon, "/?character=agent")
    assert page.status == 200 and page.getheader("Content-Type").startswith("text/html")
    assert request(daemon, "/", "HEAD").body == b""
    assert daemon.get("/avatars/agent/mannequin.glb").startswith(b"glTF")
    assert request(daemon, "/stream").status == 400
    assert request(daemon, "/", "POST", b"x" * 100_000).status == 405


def test_only_an_avatar_and_the_files_it_names_are_served(serve, tmp_path):
    glb = Glb(serve().get("/avatars/agent/mannequin.glb"))
    document = glb.json
    document["buffers"][0]["uri"] = "my%20data.bin"
    document["images"] = [{"uri": "./maps/skin.png"}, {"uri": "../outside.png"}]
    (tmp_path / "model/maps").mkdir(parents=True)
    files = {"model/zoë.gltf": json.dumps(document).encode(), "model/my data.bin": glb.binary,
             "model/maps/skin.png": b"skin", "model/private.png": b"no", "outside.png": b"no"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    daemon = serve('<character name="a b" avatar="model/zoë.gltf"/>')

    assert daemon.get(daemon.stream().until(2)[-1].avatar) == files["model/zoë.gltf"]
    assert daemon.get("/avatars/a%20b/my%20data.bin") == files["model/my data.bin"]
    assert daemon.get("/avatars/a%20b/maps/skin.png") == b"skin"
    for path in ("private.png", "../outside.png", "..%2Foutside.png", "%2E%2E/daemon1.xml", "",
                 "maps", "%00", "mannequin.glb", str(tmp_path / "outside.png")):
        assert request(daemon, "/avatars/a%20b/" + path).status in (400, 404), path
    for path in ("/avatars/other/zo%C3%AB.gltf", "/../config/schema/types.xsd", "/daemon1.xml"):
        assert request(daemon, path).status in (400, 404), path


@pytest.mark.parametrize("path, extra, success", [("/status", {}, 200), ("/stream", UPGRADE, 101)])
def test_another_site_can_neither_watch_nor_command(serve, path, extra, success):
    daemon = serve('<allow host="lab.example"/><allow origin="https://study.example"/>' + AGENT)
    assert request(daemon, path, Origin=daemon.url, **extra).status == success
    assert request(daemon, path, Host="lab.example:80", **extra).status == success
    listed = request(daemon, path, Origin="https://study.example", **extra)
    assert listed.getheader("Access-Control-Allow-Origin") == "https://study.example"
    assert listed.status == success

    for header, value in (("Origin", "https://other.example"), ("Host", "other.example")):
        refused = request(daemon, path, **{header: value}, **extra)
        assert refused.status == 403 and f"<allow {header.lower()}=".encode() in refused.body
    assert daemon.status()["web"]["forbidden"] == 2


def test_requests_leave_no_descriptor_open(daemon):
    daemon.status()
    before = daemon.descriptors()
    for _ in range(50):
        request(daemon, "/status", Connection="keep-alive")
        daemon.stream("websocket").close()
    wait_until(lambda: daemon.descriptors() <= before)
    wait_until(lambda: daemon.status()["web"]["connections"] == 1)


def test_users_text_stays_text(serve):
    daemon = serve(None, "--log-level", "info")
    name = 'a"b\\c'
    daemon.ok("/spawn", name, "agent")
    daemon.osc().error("/x\nanimblend: error: forged\x1b[2J")
    assert daemon.status()["characters"][1]["name"] == name
    assert "\x1b" not in daemon.log() and "/x\\x0aanimblend" in daemon.log()
    metrics = daemon.get("/metrics").decode()
    assert 'animblend_layer_weight{character="a\\"b\\\\c",layer="base"} 1\n' in metrics
    label = r'\w+="([^"\\\n]|\\.)*"'
    for line in metrics.splitlines():
        assert re.fullmatch(rf"# (HELP|TYPE) \w+ .+|\w+(\{{{label}(,{label})*\}})? [-+.e\d]+", line)


def post(daemon, command, **headers):
    body = json.dumps(command).encode() if isinstance(command, (list, dict)) else command
    response = request(daemon, "/command", "POST", body,
                       **{"Content-Type": "application/json", **headers})
    assert response.getheader("Content-Type") == "application/json"
    return response.status, json.loads(response.body)


def test_a_command_may_be_posted(daemon):
    place = "/character/agent/place"
    assert post(daemon, [place, -1.5, False, 2e-05, 90]) == (200, ["/ok", place])
    assert post(daemon, ["/spawn", 'zoë "😀"', "agent"]) == (200, ["/ok", "/spawn"])
    assert post(daemon, iter([b'["/rel', b'oad"]\r\n'])) == (200, ["/ok", "/reload"])
    assert post(daemon, '["/reload"]'.encode("utf-8-sig")) == (200, ["/ok", "/reload"])
    assert post(daemon, ["/avatar/parameters/v2/JawOpen", 1])[0] == 200
    code, (address, text) = post(daemon, ["/status"])
    agent, copy = json.loads(text)["characters"]
    assert (code, address, copy["name"]) == (200, "/status", 'zoë "😀"')
    assert agent["position"] == pytest.approx([-1.5, 0, 2e-05])


@pytest.mark.parametrize("body, address, reason", [
    (["/character/agnet/stop"], "/character/agnet/stop", '"agent"'),
    (["/character/agent/walk", [1, 2]], "/character/agent/walk", "argument 1 is not a number"),
    (["/subscribe"], "/subscribe", "give a UDP port"),
    ([], "", "expected an address"),
    ({"address": "/reload"}, "", "expected an address"),
    (b"", "", "JSON"),
    (b'["/reload"', "", "JSON"),
    (b'["/spawn", "\xe9", "agent"]', "", "UTF-8"),
    (b"[" * 100_000, "", "limit"),
    (b" " * 2**20 + b"[]", "", "limit of 1 MiB"),
    (iter([b" " * 2**19] * 3), "", "limit of 1 MiB"),
], ids=range(11))
def test_a_bad_post_is_explained(daemon, body, address, reason):
    code, answer = post(daemon, body)
    assert (code, answer[:2]) == (400, ["/error", address]) and reason in answer[2]


def test_only_an_allowed_page_may_post(serve):
    daemon = serve('<allow origin="https://study.example"/>' + AGENT)
    spawn = b'["/spawn", "copy", "agent"]'
    assert post(daemon, spawn, **{"Content-Type": "text/plain"})[0] == 415
    assert request(daemon, "/command").status == 405
    for method in ("OPTIONS", "POST"):
        headers = {"Origin": "https://other.example", "Content-Type": "application/json"}
        assert request(daemon, "/command", method, spawn, **headers).status == 403
    assert daemon.status()["character_count"] == 1

    asked = request(daemon, "/command", "OPTIONS", Origin="https://study.example")
    assert asked.getheader("Access-Control-Allow-Origin") == "https://study.example"
    assert (asked.status, asked.getheader("Access-Control-Allow-Headers")) == (204, "Content-Type")
    assert post(daemon, spawn, Origin="https://study.example")[0] == 200


def test_a_poster_need_not_wait_for_its_answer(daemon):
    for _ in range(20):
        connection = http.client.HTTPConnection(HOST, daemon.ports["web"], timeout=TIMEOUT)
        connection.request("POST", "/command", b'["/reload"]', {"Content-Type": "application/json"})
        connection.close()
    wait_until(lambda: daemon.status()["osc"]["commands"] == 20)
    wait_until(lambda: daemon.status()["web"]["connections"] == 1)
