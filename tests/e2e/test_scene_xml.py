"""Saving a room as it stands, and drawing its objects."""

import json
import urllib.error
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest

from harness import GRETA, Daemon

ROOM = f"""
  <!-- The room & its people -->
  <object id="table" y="0.3750" z="2" yaw="270" width="1.6" height="0.75" depth="0.8" solid="on"/>
  <object id="lamp" x="1"/>
  <character name="ana" avatar="ana.glb" x="1">{GRETA}<face port="0"/><look speed="2"/></character>
  <character name="extra"/>
"""
ODD_NAME = 'a <b> & "c"'


def room_of(daemon):
    """The numbers of each character and object; a rotation by its matrix, which has no sign."""
    status = daemon.status()
    room = {each["name"]: [*each["position"], each["yaw"]] for each in status["characters"]}
    for each in status["objects"]:
        room[each["id"]] = [*each["position"], *each["size"], each["solid"],
                            *np.outer(each["rotation"], each["rotation"]).flat]
    return room


@pytest.fixture
def restart(tmp_path):
    """Saves a daemon's scene in another folder, and starts that."""
    daemons = []

    def start(daemon):
        path = tmp_path / "downloads" / f"saved{len(daemons)}.xml"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(daemon.get("/scene.xml"))
        daemons.append(Daemon(path))
        return daemons[-1]

    yield start
    assert [each.stop() for each in daemons] == [0] * len(daemons)


def test_a_saved_room_starts_as_it_was_left(serve, restart, tmp_path):
    (tmp_path / "ana.glb").write_bytes(serve().get("/avatars/agent/mannequin.glb"))
    daemon = serve(ROOM)
    daemon.ok("/character/ana/place", -1.25, 0, 3, -135)
    daemon.ok("/spawn", ODD_NAME, "ana")
    daemon.ok("/remove", "extra")
    daemon.ok("/object/lamp/remove")
    upended = [(0.5, 0.5, -0.5, 0.5), (-1, 0, 0, 1)]
    for i, rotation in enumerate([*np.random.default_rng(1).normal(size=(6, 4)), *upended]):
        daemon.ok(f"/object/box{i}", i, 0.5, -2, *map(float, rotation), 0.2, 0.3, 0.4)
    daemon.ok("/object/box0/solid", 1)

    saved = restart(daemon)
    before, after = room_of(daemon), room_of(restart(saved))
    assert before.keys() == after.keys() >= {"ana", ODD_NAME, "table", "box7"}
    for name in before:
        assert after[name] == pytest.approx(before[name], abs=1e-3), name

    text = saved.config.read_text(encoding="utf-8")
    assert 'y="0.3750" z="2" yaw="270"' in text
    ana, copy = ElementTree.fromstring(text).iter("character")
    assert [each.tag for each in ana] == ["greta", "face", "look"]
    assert ([each.tag for each in copy], copy.get("avatar")) == (["look"], "ana.glb")


@pytest.mark.parametrize("floor, height, seat", [(2, 0.45, "chair"), (0, 1.5, None)])
def test_a_sitter_is_saved_on_its_seat_if_it_can_start_there(serve, restart, floor, height, seat):
    daemon = serve('<character name="ana"/>')
    events = daemon.subscribe()
    daemon.ok("/character/ana/place", 0, floor, 0)
    daemon.ok("/object/chair", 0, floor + 0.225, -0.5, 0, 0, 0, 1, 0.45, 0.45, 0.45)
    daemon.ok("/character/ana/sit", "chair")
    events.wait_for_event(name="posture", state="seated")
    daemon.ok("/object/chair", 0, floor + height / 2, -0.5, 0, 0, 0, 1, 0.45, height, 0.45)
    (ana,) = restart(daemon).status()["characters"]
    assert (ana["seat"], ana["position"][1]) == (seat, floor)


def test_an_objects_model_is_served_with_the_files_that_it_names(serve, tmp_path):
    model = json.dumps({"asset": {"version": "2.0"}, "images": [{"uri": "wood.png"}]}).encode()
    for name, content in (("my table.gltf", model), ("wood.png", b"oak"), ("private.png", b"no")):
        (tmp_path / name).write_bytes(content)
    daemon = serve('<object id="a/b" model="my table.gltf"/><object id="box"/>')
    table, box = daemon.status()["objects"]
    assert daemon.get(table["model"]) == model and "model" not in box
    assert daemon.get("/models/a%2Fb/wood.png") == b"oak"
    for path in ("/models/a%2Fb/private.png", "/models/box/wood.png", "/models/", "/models/x/y"):
        with pytest.raises(urllib.error.HTTPError, match="404"):
            daemon.get(path)


@pytest.mark.parametrize("stated, kept", [
    (r"D:\art\Ingrid.fbm\skin.png", "Ingrid.fbm/skin.png"),
    (r"..\..\work\skin.png", "sign.fbm/skin.png"),
    (r"C:\skin.png", "Textures/SKIN.PNG"),
    ("maps/small/skin.png", "maps/small/skin.png"),
    ("../skin.png", None),
])
def test_a_texture_is_found_in_or_below_its_models_folder(serve, tmp_path, stated, kept):
    (tmp_path / "model").mkdir()
    (tmp_path / "model/sign.fbx").write_text(f'RelativeFilename: "{stated}"')
    for path in ("../skin.png", "other/skin.png", kept or "other/skin.png"):
        (tmp_path / "model" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "model" / path).write_text(path)
    daemon = serve('<object id="sign" model="model/sign.fbx"/>')
    if kept:
        assert daemon.get("/models/sign/skin.png") == kept.encode()
    else:
        with pytest.raises(urllib.error.HTTPError, match="404"):
            daemon.get("/models/sign/skin.png")
