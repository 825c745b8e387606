"""Cards and answers are read in every language, whichever one is printed."""

import re
import subprocess
import sys
from functools import cache

import pytest

import deckgen
from deckgen import languages
from deckgen.art.themes import THEMES
from deckgen.decks.catalog import attribute_deck
from deckgen.decks.parsing import parse_card
from deckgen.engine import registry
from deckgen.engine.grid_cells import typed_cell
from deckgen.engine.model import LABELS
from deckgen.engine.responses import Choose, NameCard, NameSymbols
from deckgen.engine.typed_labels import without_ands
from deckgen.engine.typed_symbols import in_other_words
from deckgen.errors import CardError
from deckgen.grammar import ENGLISH
from deckgen.inputs.codes import open_code
from deckgen.marking.answers import answers_in
from deckgen.marking.scoring import judge
from deckgen.pages.look import Look
from deckgen.web.answering import board_of
from deckgen.web.screen import Screen
from deckgen.web.typed import typed_answers
from deckgen.wording import built_in
from tests import pseudo

OTHERS = languages.CODES[1:]
TASKS = [(kind.name, task) for kind in registry.kinds() for task in kind.task_names or [None]]
SQUARES = ["1-red-square", "3-red-square", "4-red-square"]


@cache
def look_of(code, theme="classic"):
    return Look(theme=THEMES[theme], wording=built_in(languages.built_in(code)))


def only(kind, cards, **options):
    (puzzle,) = deckgen.puzzle(kind, from_=cards, **options).puzzles
    return puzzle


def earns(puzzle, text):
    return judge(puzzle, answers_in(text, puzzle)).share


@pytest.mark.parametrize(("kind", "task"), TASKS)
def test_every_keys_answer_is_accepted_in_every_language(kind, task):
    for text in registry.decks_for(registry.kind_named(kind), task):
        deck, _, rule = text.partition(" --rule ")
        count = {"judge": 4, "translate": 6}.get(kind, 1)
        sheet = deckgen.puzzle(kind, task=task, deck=deck, rule=rule or None, count=count, seed=1)
        for code in (puzzle.code for puzzle in sheet.puzzles):
            english = open_code(code, None, look_of("en"))
            has_words = isinstance(english.response, NameCard | NameSymbols | Choose)
            # The other theme has the classic words.
            themes = ["classic", "mono", "pink"] if has_words else ["classic"]
            for look in (look_of(language, theme) for language in OTHERS for theme in themes):
                own = open_code(code, None, look) if has_words else english
                answer = look.say(own.brief())
                for puzzle in (english, own):
                    verdict = puzzle.check(answer)
                    assert verdict, (text, code, answer, str(verdict))
                assert earns(english, answer) == 1, (text, code, answer)


@pytest.mark.parametrize("language", OTHERS)
def test_every_cards_name_is_read_back(language):
    for name, step in (("evenquads-256", 5), ("set", 1), ("socks", 1)):
        plain = attribute_deck(name, empty_card=name == "socks")
        for theme in ("classic", "mono", "pink"):
            look, english = look_of(language, theme), look_of("en", theme).localize(plain)
            for card in plain.cards[::step]:
                said = look.say(look.localize(plain).spoken(card))
                assert parse_card(english, said) == card, (name, theme, said)


@pytest.mark.parametrize("language", OTHERS)
def test_a_keys_word_for_no_answer_is_read_back(language):
    puzzle = only("find", ["1-red-square", *SQUARES[1:], "2-blue-circle", "1-green-spiral"])
    none = look_of(language).say(puzzle._puzzle.brief())
    assert not puzzle.answers and deckgen.check(puzzle, [none]).right


@pytest.mark.parametrize(
    "text",
    [
        "2 cuadrados rojos",
        "DOS CUADRADOS ROJOS",
        "una carta con dos cuadrados rojos",
        "deux carres rouges",
        "2 carrés rouges",
        "zwei rote Quadrate",
        "2个红色正方形",
        "两个红色正方形",
        "２个红方块",
        "مربعان أحمران",
        "مُرَبَّعَانِ احمران",
        "المربعان الأحمران",
        "مربعان اثنان أحمران",
        "٢ مربع أحمر",
        "٢ red squares",
        "2 red cuadrados",
    ],
)
def test_one_card_in_many_ways(text):
    assert deckgen.card(text).code == "2-red-square"
    assert deckgen.check(only("complete", SQUARES), [text], lang="fr").right


@pytest.mark.parametrize("green", ["grüne", "gruene", "grune", "gru\u0308n"])
def test_an_umlaut_may_be_spelled_out_or_left_off(green):
    assert deckgen.card(f"drei {green} Kreise").code == "3-green-circle"


def test_the_arabic_singular_says_one_and_the_dual_no_other_number():
    assert deckgen.card("مربع أحمر").code == "1-red-square"
    for text in ("3 مربعان أحمران", "مربعات حمراء", "cuadrado rojo"):
        with pytest.raises(CardError):
            deckgen.card(text)


def test_english_wins_and_a_card_that_is_not_clear_is_not_guessed():
    assert deckgen.solve(["2 r c"], lang="es").cards[0].code == "2-red-circle"
    with pytest.raises(CardError, match="could be"):
        deckgen.solve(["2 r s"], lang="es")
    with pytest.raises(CardError, match=r"'cuadrdos' is not .* Did you mean '2-red-square'"):
        deckgen.card("dos cuadrdos rojos")
    with pytest.raises(CardError, match="it has no color"):
        deckgen.card("dos cuadrados")


@pytest.mark.parametrize(
    "text", ["A, B, C y D", "a b c et d", "A B C und D", "A、B、C和D", "A، B، C وD", "ＡＢＣＤ"]
)
def test_labels_with_any_commas_and_ands(text):
    puzzle = only("find", [*SQUARES, "2-red-square", "2-blue-circle"])
    assert deckgen.check(puzzle, [text]).right and earns(puzzle._puzzle, text) == 1
    assert not deckgen.check(
        puzzle, [text.replace("A", "E").replace("a", "e").replace("Ａ", "E")]
    ).right


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("A B Y Z", "ABYZ"),
        ("a b y z", "ABYZ"),
        ("A B C Y Z", "ABCYZ"),
        ("A, B, C y Z", "ABCZ"),
        ("a b c y z", "ABCZ"),
        ("A B Y y Z", "ABYZ"),
        ("A B C ET D", "ABCD"),
        ("AB ET CD EF", "ABETCDEF"),
        ("abcd und efgh", "ABCDEFGH"),
    ],
)
def test_on_a_large_table_an_and_may_be_labels(text, labels):
    plain = without_ands(text, LABELS[:26], 4, ENGLISH)
    assert "".join(filter(str.isalpha, plain.upper())) == labels


def test_none_is_wrong_where_there_is_an_answer():
    puzzle = only("find", [*SQUARES, "2-red-square", "2-blue-circle"])
    for none in ("ninguno", "aucun", "keine", "没有", "لا يوجد"):
        assert deckgen.check(puzzle, [none]).reason == "There is 1 answer to find."


def test_yes_no_and_the_attribute_that_fails():
    quad = only("judge", [*SQUARES, "2-red-square"])
    miss = only("judge", [*SQUARES, "2-blue-square"])
    for yes in ("sí, SSD", "si ssd", "Oui : S S D", "ja, DSS", "是：SSD", "نعم، SSD"):
        assert deckgen.check(quad, [yes]).right and not deckgen.check(miss, [yes]).right
    for no in ("no, el color", "Non : les couleurs", "nein Farbe", "不是，颜色", "لا: اللون"):
        assert deckgen.check(miss, [no]).right and not deckgen.check(quad, [no]).right
    for no in (
        *("not a quad: colors do not fit", "no, los colores no encajan", "pas un quad : couleur"),
        *("kein Quad, Farben passen nicht", "不是四合组，颜色不符合", "ليست رباعية، اللون"),
    ):
        assert deckgen.check(miss, [no]).right and not deckgen.check(quad, [no]).right, no
    assert not deckgen.check(quad, ["yes, SSD do not fit"]).right
    for other in ("no, do not fit", "no, forma", "nein, Farbe und Form", "否：形状", "non"):
        assert not deckgen.check(miss, [other]).right


def test_an_arabic_dual_in_either_case():
    deck = attribute_deck("evenquads")
    assert deck.code(parse_card(deck, "مربعين أحمرين")) == "2-red-square"


@pytest.mark.parametrize("language", languages.CODES)
def test_what_was_typed_is_quoted_once(language):
    for kind in ("spot", "find", "slide", "complete"):
        code = deckgen.puzzle(kind, count=1, seed=1).puzzles[0].code
        reason = deckgen.check(code, ["zzz"], lang=language).reason
        assert not re.search(r"[«„“']\s*[«„“']", reason), reason


def test_a_cell_by_its_row_and_column():
    deck = attribute_deck("evenquads")
    for text in ("fila 3, columna 7", "Spalte 7 Zeile 3", "l3c7", "第3行第7列", "الصف ٣، العمود ٧"):
        assert typed_cell(deck, text) == typed_cell(deck, "r3c7") != typed_cell(deck, "r7c3")
    assert typed_cell(deck, "3 gatos 7") is None


@pytest.mark.parametrize("language", OTHERS)
def test_a_wrong_symbol_is_understood_and_wrong(language):
    puzzle = deckgen.puzzle("spot", count=1, seed=1).puzzles[0]._puzzle
    wrong = next(p for p in puzzle.response.among if p not in puzzle.solved.answers[0])
    name = puzzle.deck.symbols[wrong].name
    said = languages.built_in(language).translation("pictures", name)
    assert deckgen.check(puzzle.code, [said]).reason == deckgen.check(puzzle.code, [name]).reason


@pytest.mark.parametrize("text", ["2 zzz", "2", "?", "2 3 ŕéď", "1 2 3"])
def test_a_verdict_on_what_is_no_card_is_wholly_translated(monkeypatch, text):
    puzzle = only("complete", SQUARES)
    pseudo.use(monkeypatch)
    reason = deckgen.check(puzzle, [text], lang="es").reason
    assert pseudo.english_in(reason) <= {"evenquads", "'zzz'", "zzz'"}, reason


def test_a_language_that_is_not_built_in_is_read_too():
    look = Look(wording=built_in(pseudo.locale()))
    puzzle = open_code(only("complete", SQUARES).code, None, look)
    assert puzzle.check("2 ŕéď šɋúáŕéš")
    assert not open_code(puzzle.code, None, look_of("en")).check("2 ŕéď šɋúáŕéš")


def test_a_template_of_the_first_release_still_gets_its_message(tmp_path):
    (tmp_path / "kinds").mkdir()
    block = '{% block no_card %}Oops: {{ message | replace("color", "hue") }}{% endblock %}'
    (tmp_path / "kinds" / "verdicts.j2").write_text(block)
    reason = deckgen.check(only("complete", SQUARES), ["2 squares"], templates=tmp_path).reason
    assert reason.startswith("Oops: '2 squares' is not a card of evenquads: it has no hue.")


def test_english_answers_open_no_other_language():
    script = f"""
import deckgen
from deckgen import languages
from deckgen.marking.answers import answers_in
deckgen.card("1 red solid oval")
for kind in {[kind.name for kind in registry.kinds()]}:
    for puzzle in deckgen.puzzle(kind, count=2, seed=1).puzzles:
        line = puzzle._look.say(puzzle._puzzle.brief())
        assert deckgen.check(puzzle, [line]).right and answers_in(line, puzzle._puzzle)
before = languages.built_in.cache_info().currsize
assert before <= 1, before
"""
    subprocess.run([sys.executable, "-c", script], check=True)


OWN_DECKS = {
    "no-shape": {"count": [1, 2], "border": ["none", "dashed"], "fill": ["empty", "dotted"]},
    "shapes": {"count": [1, 2, 5, 6], "shape": ["cross", "star", "drop", "sock"]},
    "grounds": {
        "color": ["red", "pink"],
        "background": ["pink", "red"],
        "shape": ["heart", "oval"],
    },
}


@pytest.mark.parametrize("name", OWN_DECKS)
def test_the_cards_of_an_own_deck_are_read_back(name, tmp_path):
    tables = (
        f'[[attribute]]\nname = "{show}"\nshow = "{show}"\nvalues = {values}\n'
        for show, values in OWN_DECKS[name].items()
    )
    (path := tmp_path / "own.toml").write_text("".join(tables))
    for language in languages.CODES:
        cards = deckgen.show(deck=path, lang=language).cards
        read = deckgen.show([card.name for card in cards], deck=path).cards
        assert [card.code for card in read] == [card.code for card in cards], language


@pytest.mark.parametrize("language", OTHERS)
def test_every_pictures_name_is_read_back(language):
    code = deckgen.puzzle("spot", order=31, count=1, seed=1).puzzles[0].code
    deck = open_code(code, None, look_of("en")).deck
    for point, symbol in enumerate(deck.in_language(languages.built_in(language)).symbols):
        assert in_other_words(deck, [symbol.word], {point}) == [point], symbol


@pytest.mark.parametrize(
    ("language", "names"), [("es", {"círculo A", "estrella interrogación"}), ("zh", {"圆形 A"})]
)
def test_the_symbols_of_the_largest_decks_have_local_names(language, names):
    code = deckgen.puzzle("spot", order=31, count=1, seed=1).puzzles[0].code
    symbols = open_code(code, None, look_of(language)).deck.symbols
    words = {symbol.word for symbol in symbols}
    assert names <= words and len(words) == len(symbols)
    assert not any(s.word == s.name for s in symbols if not s.emoji)


def test_any_emoji_has_a_local_name_unless_that_is_taken(tmp_path):
    (words := tmp_path / "w.txt").write_text("🧑‍🏫\n🐕\n🐶\n☀️\nsol\nred\nsquare\n", "utf-8")
    deck = deckgen.puzzle("spot", words=words, count=1, lang="es").puzzles[0]._puzzle.deck
    said = ["docente", "standing dog", "perro", "sun", "sol", "red", "square"]
    assert [symbol.word for symbol in deck.symbols] == said


def test_the_check_page_takes_none_and_lists_in_any_language():
    puzzle = only("find", [*SQUARES, "2-red-square", "2-blue-circle"])._puzzle
    board = board_of(puzzle, Screen(look_of("en")))
    assert [a.text for a in typed_answers(["ninguno"], puzzle, board)] == ["none"]
    assert [a.values for a in typed_answers(["A、B、C和D"], puzzle, board)] == [list("ABCD")]


@pytest.mark.parametrize("typed", ["green square", "green-square", "cuadrado verde", "绿色正方形"])
def test_only_an_arabic_singular_says_one(typed):
    assert deckgen.check("A96BD-9Z5E8", "مربع أخضر").right
    assert not deckgen.check("A96BD-9Z5E8", typed).right


@pytest.mark.parametrize("language", ["en", "es", "fr", "de"])
@pytest.mark.parametrize("name", ["evenquads", "set"])
def test_a_name_that_lacks_a_word_is_no_card(name, language):
    wording = built_in(languages.built_in(language))
    deck = attribute_deck(name)
    for card in deck.cards[::5]:
        words = wording.say(deck.reworded(wording.noun).spoken(card)).split()
        for place in range(len(words)):
            with pytest.raises(CardError):
                parse_card(deck, " ".join(words[:place] + words[place + 1 :]))
