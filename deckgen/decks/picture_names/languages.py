"""What the pictures are called in a language, and which language a list is in.

The names are Unicode's, from the `emoji` package. They are often longer than a pupil's word
("manzana roja"), so a file in words/ adds the everyday ones. Its lines are:

    articles el la        words that may stand before a noun
    plurals ces>z s>      a plural's ending, and the singular's
    flag ^bandera (.*)    where a flag's name has its country
    plain y pero          words that get no picture, though they show what language a list is in
    🍎 manzana, poma      a picture's everyday words; a word on several lines has several senses
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from deckgen.decks.picture_names.catalog import NamedPicture, key, suitable, table
from deckgen.decks.spot_symbols import Word
from deckgen.messages import Message

LANGUAGES = {
    "en": Message("English"),
    "es": Message("Spanish"),
    "fr": Message("French"),
    "de": Message("German"),
    "it": Message("Italian"),
    "pt": Message("Portuguese"),
    "id": Message("Indonesian"),
    "tr": Message("Turkish"),
    "ru": Message("Russian"),
    "ar": Message("Arabic"),
    "fa": Message("Persian"),
    "zh": Message("Chinese"),
    "ja": Message("Japanese"),
    "ko": Message("Korean"),
}
_SCRIPTS = {
    "[a-zA-Z]": ("en", "es", "fr", "de", "it", "pt", "id", "tr"),
    "[а-яА-Я]": ("ru",),
    "[\u0620-\u06d3]": ("ar", "fa"),
    "[\u3040-\u30ff\u4e00-\u9fff]": ("zh", "ja"),
    "[가-힣]": ("ko",),
}
_SURE_SHARE = 0.25
"""Of a list, the share that a language must know. Less may be chance: Dutch has a 'bed' too."""

# Katakana as hiragana, and letters that people spell in two ways.
_SPELLINGS: dict[int, int | str | None] = {c: c - 0x60 for c in range(0x30A1, 0x30F7)}
_SPELLINGS |= str.maketrans({"œ": "oe", "ё": "е", "’": "'", "ك": "ک", "ي": "ی", "أ": "ا", "إ": "ا"})
_SPELLINGS |= dict.fromkeys([*range(0x64B, 0x653), 0x301, 0x307, *map(ord, "¡!¿?.:。")])
_SPELLINGS |= dict.fromkeys(map(ord, "_-‐\u200c"), " ")
_GRAMMAR = re.compile(r"\((?:the|[^\W\d]{1,3}|[-¨][^()]*|[mfn]\W{0,3}pl)\.?\)|\s[mfn]\.?$")


def spelled(text: str) -> str:
    """Without the differences that never make another word."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_SPELLINGS).split())


def unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def headword(entry: str) -> str:
    """'Hund' from a glossary's 'Hund, -e' or 'Hund (m.)'. 'bat (sport)' stays: it may differ."""
    return re.split(r"[,;/、]", _GRAMMAR.sub("", Word(entry).plain))[0].strip()


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    words: dict[str, list[NamedPicture]] = field(default_factory=dict)
    """Each word's senses, the likeliest first."""
    plain: set[str] = field(default_factory=set)
    articles: list[str] = field(default_factory=list)
    plurals: list[list[str]] = field(default_factory=list)
    no_nouns: set[str] = field(default_factory=set)
    """The everyday words that are written without a capital."""

    def noun(self, entry: str) -> tuple[str, str]:
        """The article, if there is one, and the rest."""
        text = spelled(headword(entry))
        article = next((a for a in self.articles if text.startswith(a) and text != a), "")
        return article.strip(), text[len(article) :].strip()

    def senses(self, entry: str, loosely: bool = False) -> list[NamedPicture]:
        """The pictures that surely show this. `loosely` is for those who type no accents."""
        whole, (article, noun) = spelled(headword(entry)), self.noun(entry)
        words = self._unaccented if loosely else self.words
        if whole in self.plain or (whole not in words and noun in self.plain):
            return []
        # German says which of its nouns are singular: 'das Eisen' is not several of 'Eis'.
        singulars = (
            () if self.code == "de" and article not in ("", "die") else self._singulars(noun)
        )
        found = next((words[form] for form in (whole, noun, *singulars) if form in words), [])
        # A country has a capital, and a jersey has none.
        return [p for p in found if p.group != "flags" or not entry.islower()]

    def knows(self, entry: str, loosely: bool) -> float:
        """How much this entry suggests that its list is in this language."""
        article, noun = self.noun(entry)
        if self.senses(entry, loosely) or noun in self.plain:
            return 1
        return 0.3 * bool(article)

    def _singulars(self, noun: str) -> Iterator[str]:
        """Of the last word, of the first ('pommes de terre'), or of all."""
        parts = noun.split(" ")
        for places in ([len(parts) - 1], [0], range(len(parts))):
            for plural, singular in self.plurals:
                forms = [
                    self._singular(part, plural, singular) if i in places else part
                    for i, part in enumerate(parts)
                ]
                if (form := " ".join(forms)) != noun and form not in self.plain:
                    yield form

    @staticmethod
    def _singular(word: str, plural: str, singular: str) -> str:
        stem = word.removesuffix(plural)
        return stem + singular if stem != word and len(stem + singular) > 2 else word

    @cached_property
    def _unaccented(self) -> dict[str, list[NamedPicture]]:
        umlauts = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"} if self.code == "de" else {})
        accented = (word for word in self.words if not word.isascii())
        return {unaccented(w.translate(umlauts)): self.words[w] for w in accented} | self.words


@cache
def language(code: str) -> Language:
    from emoji import EMOJI_DATA, config

    config.load_language(code)
    found, pictures, country = Language(code), suitable(), "(.*)"
    for first, rest in table(f"words/{code}.txt"):
        if first == "articles":
            found.articles.extend(a if a[-1] in "'ل" else f"{a} " for a in rest.split())
        elif first == "plurals":
            found.plurals.extend(rule.split(">") for rule in rest.split())
        elif first == "plain":
            found.plain.update(map(spelled, rest.split()))
        elif first == "flag":
            country = rest
        else:
            for word in rest.split(", "):
                found.words.setdefault(spelled(word), []).append(pictures[key(first)])
                if word.islower():
                    found.no_nouns.add(spelled(word))
    # A plain name goes before a country's: a turkey before Turkey, as the flags come last.
    for picture in pictures.values():
        character = picture.emoji.character
        name = spelled(EMOJI_DATA.get(character, {}).get(code, ""))
        if picture.group == "flags" and (named := re.fullmatch(country, name)):
            name = named[1]
        for word in filter(None, (name, spelled(picture.name) * (code == "en"))):
            found.words.setdefault(word, [picture])
    return found


def languages_for(entries: Sequence[str]) -> list[Language]:
    """Those that are written in the letters of these entries."""
    text = " ".join(entries)
    return [language(c) for s, codes in _SCRIPTS.items() if re.search(s, text) for c in codes]


def types_no_accents(entries: Sequence[str]) -> bool:
    return all(entry.isascii() for entry in entries)


def likeliest(entries: Sequence[str]) -> list[Language]:
    """The list's language; several if it fits them equally; none if it may be in another."""
    loosely, sample = types_no_accents(entries), entries[:120]
    scores = {
        known: sum(known.knows(entry, loosely) for entry in sample)
        for known in languages_for(sample)
    }
    best = max(scores.values(), default=0)
    if best < _SURE_SHARE * sum(any(map(str.isalpha, entry)) for entry in sample):
        return []
    return [known for known, score in scores.items() if score == best]
