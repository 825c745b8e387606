"""What the readers say can be said again in another language, with no English left in it."""

import pytest

from deckgen import report, units
from deckgen.errors import DeckgenError
from deckgen.messages import worded
from deckgen.readers.lists.pairs import read_pairs
from deckgen.readers.lists.words import read_words
from deckgen.readers.pictures.collection import read_pictures
from deckgen.readers.roster.students import read_roster
from deckgen.readers.toml.theme_file import read_theme
from tests import pseudo


def _pictures(path):
    return read_pictures(path.parent)


@pytest.mark.parametrize(
    ("read", "text", "count"),
    [
        (read_roster, "NAME,ID,ROLE\nADA BYRON,1,\nBO LI,,\nCY NG,3,TEACHER\n", 3),
        (read_roster, "NAME,ID,ROLE\nCY NG,3,TEACHER\n", 1),
        (read_roster, "%PDF-1", 1),
        (lambda path: read_roster(path, "NAMES"), "NAME,ID\nADA BYRON,1\n", 1),
        (read_words, "DOG\nCAT\nDOG\n", 1),
        (read_words, "A" * 101, 1),
        (read_words, "", 1),
        (read_pairs, "DOG,PERRO\nCAT,GATO\nOWL\n", 1),
        (read_theme, '[colors]\nRED = "X1"\n', 1),
        (_pictures, "", 1),
        (lambda _: units.card_size("1X1"), "", 1),
    ],
)
def test_notes_and_refusals_are_translated_whole(tmp_path, read, text, count):
    path, said = tmp_path / "A.CSV", []
    path.write_text(text)
    try:
        with report.collecting(said):
            read(path)
    except DeckgenError as error:
        said.append(error.message)
    assert len(said) == count
    for message in said:
        translated = worded(message, lambda *_: "OPTION", pseudo.locale())
        left = pseudo.english_in(translated.replace(str(tmp_path), ""))
        typed = {"colors", "'red'", "'comma'"}
        assert left <= typed, translated
