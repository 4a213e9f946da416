"""What `check` says of a configuration's way to GRETA."""

import json

import greta
from harness import configuration


def check(animblend, tmp_path, attributes):
    path = tmp_path / "scene.xml"
    path.write_text(configuration(f'<character name="a"><greta {attributes}/></character>'))
    result = animblend("check", "--json", path)
    assert result.returncode == 0, result.stdout
    return json.loads(result.stdout)["files"][0]["characters"][0]


def test_a_greta_that_answers_and_a_spool_that_can_be_made(animblend, tmp_path):
    with greta.CommandPort() as port:
        report = check(animblend, tmp_path, f'command="{port.port}" spool="new/spool"')
    assert (report["command_port_answers"], report["spool_writable"]) == (True, True)
    assert [path.name for path in tmp_path.iterdir()] == ["scene.xml"]


def test_a_greta_that_is_away_and_a_spool_that_cannot_be_made(animblend, tmp_path):
    with greta.CommandPort(listen=False) as port, greta.CommandPort() as text:
        report = check(animblend, tmp_path,
                       f'command="{port.port}" fml="{text.port}" spool="scene.xml/spool"')
    assert (report["command_port_answers"], report["fml_port_answers"]) == (False, True)
    assert report["spool_writable"] is False
    assert f"127.0.0.1:{port.port}" in json.dumps(report["findings"])
