import json
import re
import tomllib

from scripts.pythons import ROOT, supported


def test_the_supported_pythons_are_the_same_everywhere():
    versions = supported()
    workflow = (ROOT / ".github" / "workflows" / "checks.yml").read_text("utf-8")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert json.loads(re.search(r"python: (\[.*\])", workflow)[1]) == versions
    assert project["requires-python"] == f">={versions[0]}"
    assert f"Python {versions[0]} to {versions[-1]}" in (ROOT / "README.md").read_text("utf-8")
