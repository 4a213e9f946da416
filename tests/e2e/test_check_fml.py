"""`animblend check` on FML and BML documents."""

import json


def test_reports_what_greta_will_do(animblend, tmp_path):
    path = tmp_path / "nod.fml"
    text = "<fml-apml composition='append'>\n<bml><head id='h'/></bml></fml-apml>"
    path.write_text(text, encoding="utf-16")
    result = animblend("check", "--json", str(path))
    assert result.returncode == 0
    report = json.loads(result.stdout)["files"][0]
    assert (report["kind"], report["composition"], report["plays"]) == ("fml", "append", "nothing")
    assert "nod.fml:2: GRETA ignores <head>" in result.stdout
