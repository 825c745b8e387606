"""Word lists in the studio make the decks that the command makes."""

from urllib.parse import urlencode

import pytest

from tests.studio.helpers import unpacked, upload, visit, written
from tests.support import DATA

FAULTS = DATA / "samples/faults"


@pytest.mark.parametrize(
    ("option", "path", "more"),
    [
        ("words", "words/emoji.txt", {}),
        ("pairs", "pairs/picture-names.csv", {"order": 2, "picture-for": "perro=poodle"}),
        ("words", "pairs/numbered.txt", {"columns": "2", "illustrate": "on"}),
    ],
)
def test_a_list_makes_what_its_command_makes(client, cli, tmp_path, option, path, more):
    name, data = (FAULTS / path).name, (FAULTS / path).read_bytes()
    file = upload(client, "table", {name: data})
    page = visit(client, "/deck?" + urlencode({"deck": "spot-it", option: file, **more}))
    assert page["summary"].text.startswith("7 cards")
    assert len(page[f"field-{option}"].all("ul")[0].all("li")) >= 7
    (tmp_path / name).write_bytes(data)
    assert cli(*page.command[1:]).status == 0
    download = client.get(page["downloads"].all("a")[0].attributes["href"])
    assert unpacked("spot-it.pdf", download.data) == written(tmp_path, but=[name])
