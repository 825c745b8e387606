import json

import pytest

from deckgen.errors import InputError
from deckgen.inputs.codes import open_code
from deckgen.pages.look import Look
from deckgen.readers.marking_record import read_record
from deckgen.readers.scans.pile import read_pile
from tests.support import DATA

GOLDEN = DATA / "format-1" / "bubbles"
TEXT = (GOLDEN / "quiz-marking.json").read_text("utf-8")


def test_a_stored_record_opens_whole():
    assert read_record(GOLDEN / "quiz-marking.json").json() == TEXT


def test_stored_scans_are_still_marked_by_their_record_alone():
    record = read_record(GOLDEN / "quiz-marking.json")
    pile = read_pile(record, [GOLDEN / "scans.tif"])
    (sheet,) = record.sheets
    assert (sheet.student.name, sheet.student.id, pile.problems) == ("Ada Amsel", "007", [])
    assert [p.form for p in sheet.puzzles] == ["rows", "card", "bubbles", "order", "digits"]
    for place, printed in enumerate(sheet.puzzles):
        reading = pile.reading(0, place)
        deck = record.decks[0] if printed.form == "card" else None
        assert open_code(printed.code, deck, Look()).check(printed.given(reading.marked))
        assert not reading.doubts


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_that_an_editor_saved_again_is_the_same(tmp_path, encoding):
    data = json.loads(TEXT) | {"later": "key"}
    (tmp_path / "r.json").write_text(json.dumps(data, indent=2, sort_keys=True), encoding)
    assert read_record(tmp_path / "r.json").json() == TEXT


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"format": 1, "seed": "1", "sheets": [{"student": null, "puzzles": []}]}',
        TEXT[:2000],
        TEXT.replace('"r": 2.2', '"r": 0', 1),
        TEXT.replace('"r": 2.2', '"r": 0.001', 1),
        TEXT.replace('"r": 2.2', '"r": NaN', 1),
        TEXT.replace('"page": 1, "x"', '"page": 99, "x"', 1),
        TEXT.replace('"form": "rows"', '"form": "heaps"'),
        TEXT.replace('"name": "Ada Amsel"', '"name": 5'),
    ],
    ids=range(10),
)
def test_what_is_no_record_is_refused_by_name(tmp_path, text):
    (tmp_path / "r.json").write_text(text)
    with pytest.raises(InputError, match=r"r\.json is damaged, or is not a marking record"):
        read_record(tmp_path / "r.json")


def test_a_later_format_asks_for_an_update(tmp_path):
    (tmp_path / "r.json").write_text(TEXT.replace('"format": 1', '"format": 2'))
    with pytest.raises(InputError, match="Update deckgen"):
        read_record(tmp_path / "r.json")
