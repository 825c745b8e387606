"""The built-in languages have every sentence, and their grammar is Unicode's."""

import io
import re

import babel
import pytest
from babel.lists import format_list
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from deckgen import languages
from deckgen.art import shapes, symbols, themes
from deckgen.decks.catalog import ATTRIBUTE_DECKS, attribute_deck
from deckgen.grammar import Locale, Word
from deckgen.readers.language import problems, read_language
from deckgen.readers.roster.headings import role_of
from deckgen.wording import Phrase, built_in
from scripts.languages import english, updated

pytestmark = pytest.mark.parametrize("code", languages.CODES[1:])
ENGLISH = {domain: english(domain) for domain in languages.DOMAINS}


def text_of(code, domain):
    return (languages.folder() / code / f"{domain}.po").read_text("utf-8")


@pytest.mark.parametrize("domain", languages.DOMAINS)
def test_it_has_every_sentence_with_the_same_values(code, domain):
    locale = languages.built_in(code)
    catalog = locale.catalog(domain)
    assert ENGLISH[domain].keys() - catalog.keys() == set(), "run make languages, and translate"
    assert catalog.keys() - ENGLISH[domain].keys() == set(), "run make languages"
    assert {k: p for k, said in catalog.items() if (p := [*problems(k[1], said, locale)])} == {}


@pytest.mark.parametrize("domain", languages.DOMAINS)
def test_babel_reads_the_same(code, domain):
    read = read_po(io.StringIO(text_of(code, domain)))
    theirs = {(m.context or "", m.id): m.string for m in read if m.id and not m.fuzzy}
    assert languages.built_in(code).catalog(domain) == theirs


def test_a_changed_sentence_makes_its_translation_stale(code):
    old = ("kinds/square:task", "Make every row and column a quad.")
    new = (old[0], "Make every row and every column a quad.")
    changed = {new if key == old else key: note for key, note in ENGLISH["pages"].items()}
    text = updated(text_of(code, "pages"), code, changed)
    entry = read_po(io.StringIO(text)).get(new[1], new[0])
    assert entry.fuzzy
    assert entry.string == languages.built_in(code).catalog("pages")[old]
    assert changed.keys() - languages.catalog_of(text).keys() == {new}


def test_the_numbers_in_a_sentence_are_kept(code):
    def numbers(text):
        plain = re.sub(r"\{[^{}]*\}", "", text)
        return {re.sub(r"\D", "", n) for n in re.findall(r"\d+(?:[.,\u202f\u00a0]\d+)*", plain)}

    catalog = languages.built_in(code).catalog("pages")
    # Small ones may well be spelled out.
    lost = {k: numbers(k[1]) - numbers(said) - {*"0123"} for k, said in catalog.items()}
    assert {key: gone for key, gone in lost.items() if gone} == {}


def test_what_is_typed_is_kept(code):
    typed = re.compile(r"(?:row|col|diag)\d[+-]|r\dc\d|(?<![\w{-])--[a-z-]+|deckgen [a-z]{4,}(?=”)")
    for (_, text), said in languages.built_in(code).catalog("pages").items():
        assert [word for word in typed.findall(text) if word not in said] == [], said


def test_it_passes_as_a_users_folder(code):
    assert read_language(languages.folder() / code).name == languages.NAMES[code][1]


def test_it_has_the_decks_words_and_tells_values_apart(code):
    locale = languages.built_in(code)
    for word in (*shapes.SHAPES, *symbols.FILLS, *themes.BACKGROUNDS, *themes.BORDERS):
        assert isinstance(locale.word(word), Word), word
    for theme in themes.THEMES.values():
        for deck in (theme.applied_to(attribute_deck(name)) for name in ATTRIBUTE_DECKS):
            words = {deck.rule.name, *(a.word for a in deck.attributes)}
            words |= {v.word for a in deck.attributes for v in a.values if v.word.isalpha()}
            assert all(isinstance(locale.word(word), Word) for word in words), words
            assert len({*map(locale.word, words)}) == len(words), (deck.name, theme.name)


def test_no_two_pictures_have_one_name(code):
    catalog = languages.built_in(code).catalog("pictures")
    names = [(context, name.casefold()) for (context, _), name in catalog.items()]
    assert sorted({name for name in names if names.count(name) > 1}) == []


def test_plurals_are_cldrs(code):
    form = babel.Locale.parse(code).plural_form
    pairs = {(languages.built_in(code).plural(n), form(n)) for n in range(2000)}
    assert len(pairs) == len(dict(pairs)) == len({name for _, name in pairs})
    assert len(pairs) == {"zh": 1, "ar": 6}.get(code, 2)


@pytest.mark.parametrize("count", [0.5, 1.5, 2.5, 1.0])
def test_fractions_take_cldrs_plural(code, count):
    plural, form = languages.built_in(code).plural, babel.Locale.parse(code).plural_form
    names = {plural(n): form(n) for n in range(200)}
    choice = "{n:" + "|".join(names[place] for place in sorted(names)) + "|other}"
    locale = Locale(plural=plural, catalog=lambda domain: {("", "x"): choice})
    assert locale.say("pages", "x", {"n": count}) == form(count if count % 1 else int(count))


def test_numbers_and_lists_are_cldrs(code):
    locale = languages.built_in(code)
    assert locale.number(12345.5, ",.1f") == format_decimal(12345.5, locale=code)
    for last, style in (("and", "standard"), ("or", "or")):
        assert locale.series("ABCD", last) == format_list([*"ABCD"], style, code)
    assert locale.is_right_to_left == (babel.Locale.parse(code).text_direction == "rtl")


@pytest.mark.parametrize("column", ["id", "section", "language"])
def test_a_keys_headings_are_known_in_a_roster(code, column):
    heading = built_in(languages.built_in(code)).say(Phrase("classes", f"column_{column}"))
    assert role_of(heading) == column
