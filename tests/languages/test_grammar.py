"""Filling in messages, and cutting templates into them."""

import pickle

import pytest
from jinja2 import Environment

from deckgen import languages, sentences
from deckgen.errors import quoted, spans
from deckgen.grammar import ENGLISH, Term
from deckgen.messages import Message, joined, listed, worded
from deckgen.wording import Phrase, Wording

SETTINGS = {
    "code": "es",
    "name": "Español",
    "genders": ["m", "f"],
    "numbers": {"decimal": ",", "thousands": ".", "grouped-from": 10000},
    "lists": {"and": " y ", "or": " o ", "and-before": {" e ": ["i"]}},
    "shortcuts": {"un": "un|una"},
    "words": {
        "quad": {"word": "quad", "gender": "m", "plural": "quads"},
        "match": {"word": "pareja", "gender": "f", "plural": "parejas"},
        "spiral": {"word": "espiral", "gender": "f", "plural": "espirales"},
        "icosahedron": {"word": "icosaedro", "gender": "m"},
        "red": {"word": "rojo", "f": "roja", "plural": "rojos", "f plural": "rojas"},
        "blue": {"word": "azul", "plural": "azules"},
    },
}


def spanish(**catalogs):
    return languages.locale_of(SETTINGS, lambda domain: catalogs.get(domain, {}))


def filled(message, **values):
    return spanish(pages={("", "x"): message}).say("pages", "x", values)


@pytest.mark.parametrize(
    ("message", "values", "said"),
    [
        ("{n:# carta|# cartas}", {"n": 1}, "1 carta"),
        ("{n:# carta|# cartas}", {"n": 12000}, "12.000 cartas"),
        ("{n:# carta|# cartas}", {"n": 1200}, "1200 cartas"),
        ("{n:# punto|# puntos}", {"n": 1.5}, "1,5 puntos"),
        ("{n:# punto|# puntos}", {"n": "1"}, "1 punto"),
        ("{x:.2f} {{y}} #3", {"x": 0.5}, "0,50 {y} #3"),
        ("{Group:un} {group}", {"group": Term("match")}, "Una pareja"),
        ("{n:# {group}|# {group:plural}}", {"n": 2, "group": Term("match")}, "2 parejas"),
        ("{groups}, {groups:singular}", {"groups": Term("matches")}, "parejas, pareja"),
        ("{color:shape}", {"color": Term("red"), "shape": Term("spirals")}, "rojas"),
        ("{color:shape}", {"color": Term("blue"), "shape": Term("spirals")}, "azules"),
        ("{color:shape} {shape:un}", {"color": Term("red"), "shape": "gato"}, "rojo un"),
        ("{word:plural}", {"word": "red {n} a|b #"}, "red {n} a|b #"),
    ],
)
def test_a_message_is_filled_in(message, values, said):
    assert filled(message, **values) == said


def test_each_word_of_a_list_agrees():
    colors = spanish().series([Term("red"), Term("blue")])
    assert filled("{colors:shape}", colors=colors, shape=Term("spirals")) == "rojas y azules"
    assert spanish().series([Term("spiral"), Term("icosahedron")]) == "espiral e icosaedro"


@pytest.mark.parametrize(("count", "form"), [(0, 0), (1, 1), (2, 2), (7, 3), (11, 4), (100, 5)])
def test_arabic_has_six_plurals(count, form):
    plural = languages.built_in("ar").plural
    arabic = type(ENGLISH)(plural=plural, catalog=lambda _: {("", "x"): "{n:0|1|2|3|4|5}"})
    assert arabic.say("pages", "x", {"n": count}) == str(form)


def test_an_untranslated_message_keeps_english_plurals():
    assert languages.built_in("ar").say("pages", "{n:# owl|# owls}!", {"n": 1}) == "1 owl!"


def test_a_word_survives_a_copy_and_goes_back_to_english():
    word = pickle.loads(pickle.dumps(spanish().word("spirals")))
    assert (word, word.gender, ENGLISH.word(word)) == ("espirales", "f", "spirals")


def test_a_refusal_is_translated_with_all_its_parts():
    catalog = {
        ("", "No {what}: try {--cards:{n}}."): "No hay {what}: prueba {--cards:{n}}.",
        ("", "'{text}'"): "«{text}»",
        ("", "{first} to {last}"): "de {first} a {last}",
    }
    first = Message("No {what}: try {--cards:{n}}.", what=listed([quoted("a"), Term("match")]), n=9)
    message = joined([first, spans([1, 2, 3, 4, 9])])
    assert message == "No 'a' or match: try --cards 9. 1 to 4 or 9"
    said = worded(message, lambda key, value: f"[{key} {value}]", spanish(studio=catalog))
    assert said == "No hay «a» o pareja: prueba [cards 9]. de 1 a 4 o 9"


def cut(source):
    tree = Environment().parse("{% block b %}" + source + "{% endblock %}")
    return [english for _, english in sentences.messages(sentences.cut(tree, "t"))]


def test_a_choice_makes_whole_sentences():
    source = 'Look. {{ "Choose" if a else "Draw" }} {{ n | plural("card") }}{{ " now" if a }}. Go.'
    assert cut(source) == [
        "Look.",
        "Choose {n:# card|# cards} now.",
        "Draw {n:# card|# cards}.",
        "Go.",
    ]


def test_each_paragraph_is_a_message():
    source = "\nOne {{ x.word | sentence }}\nline.\n\n  Two.\n"
    assert cut(source) == ["One {X} line.", "Two."]


def test_many_choices_in_one_sentence_do_not_blow_up():
    assert len(cut("".join(f'a {{{{ "b" if x{n} }}}} ' for n in range(40)))) < 3000


def test_a_users_sentences_are_printed_as_typed_and_the_rest_translated():
    catalog = {("sheets:page", "Page {number} of {count}"): "Página {number} de {count}"}
    own = '{% block page %}{a} #{{ count | plural("hoja") }}{{ "!" if count }}\n\n{{ super() }}'
    wording = Wording({"sheets.j2": own + "{% endblock %}"}, spanish(pages=catalog))
    said = wording.say(Phrase("sheets", "page", {"number": 1, "count": 2}))
    assert said == "{a} #2 hojas!\n\nPágina 1 de 2"
