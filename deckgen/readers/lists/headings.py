"""What the columns of a word list are headed, and which of them to take."""

import re
from collections.abc import Sequence

from deckgen.errors import OptionError, listed, quoted
from deckgen.messages import Message
from deckgen.readers.text.tables import Row, plain

_PICTURES = (
    "picture pictures image images photo emoji icon bild bilder foto imagen dibujo dessin immagine "
    "imagem afbeelding картинка 图片 画像"
)
_SIDES = (
    "word words term terms vocabulary vocab translation meaning definition front back left right "
    "file filename name label caption question answer source target first "
    "second side face column language foreign native singular plural synonym antonym opposite "
    "wort übersetzung mot traduction palabra traducción слово перевод "
    "english spanish french german italian portuguese dutch russian ukrainian polish czech greek "
    "latin turkish arabic hebrew hindi chinese mandarin pinyin japanese korean vietnamese thai "
    "swedish danish norwegian finnish hungarian romanian welsh irish persian urdu swahili "
    "español inglés francés alemán français anglais espagnol allemand deutsch englisch spanisch "
    "französisch latein italiano inglese português inglês nederlands engels polski angielski "
    "русский английский 中文 英文 日本語 英語 한국어 영어 العربية עברית en es fr de it pt ru"
)
# Seldom a side where a table has others, but they show that their row is a header.
_OTHERS = (
    "expression reading kanji kana hanzi romaji pronunciation example sentence notes tags phrase "
    "fraction decimal percent problem result vokabel bedeutung beispiel significado ejemplo exemple"
)
_PICTURE_LABELS = frozenset(map(plain, _PICTURES.split()))
_SIDE_LABELS = _PICTURE_LABELS | frozenset(map(plain, _SIDES.split()))
_LABELS = _SIDE_LABELS | frozenset(map(plain, _OTHERS.split()))


def _words(cell: str) -> list[str]:
    return [plain(word) for word in re.findall(r"[^\W\d_]+", cell) if len(word) > 1]


def _labeled(row: Row, labels: frozenset[str]) -> list[int]:
    """Such as 'Spanish', 'English word' and 'Side A'."""
    return [i for i, cell in enumerate(row.cells) if (w := _words(cell)) and labels.issuperset(w)]


def side_columns(header: Row) -> list[int]:
    return _labeled(header, _SIDE_LABELS)


def is_header(row: Row) -> bool:
    return len(_labeled(row, _LABELS)) > 1


def heads_pictures(heading: str) -> bool:
    return not _PICTURE_LABELS.isdisjoint(_words(heading))


def names_columns(row: Row, asked: Sequence[str]) -> bool:
    """Whether this row has the headings that are asked for."""
    names = {plain(name) for name in asked if _place(name) is None}
    return bool(names) and names <= set(map(plain, row.cells))


def _place(name: str) -> int | None:
    """A column's place from 0, if this is its number or its letter."""
    if re.fullmatch(r"[0-9]{1,4}", name):
        return int(name) - 1
    return ord(name.upper()) - ord("A") if re.fullmatch("[a-zA-Z]", name) else None


def asked_columns(asked: Sequence[str], rows: Sequence[Row], file: str) -> list[int]:
    """By heading, number or letter. The first of `rows` may be the header."""
    headings, columns = list(map(plain, rows[0].cells)), []
    for name in asked:
        place = _place(name)
        if place is None and plain(name) in headings:
            place = headings.index(plain(name))
        if place is None or place not in filled_columns(rows):
            message = Message(
                "{file} has no column {column}. It has {columns}.",
                file=file,
                column=quoted(name),
                columns=shown_columns(rows),
            )
            raise OptionError(message, "columns")
        if place in columns:
            raise OptionError(
                Message("{--columns} names column {n} twice.", n=place + 1), "columns"
            )
        columns.append(place)
    return columns


def filled_columns(rows: Sequence[Row]) -> list[int]:
    return sorted({i for row in rows for i, cell in enumerate(row.cells) if cell})


def shown_columns(rows: Sequence[Row]) -> str:
    """Each column's number, with what it starts with."""
    rows = rows[next((i for i, row in enumerate(rows) if row.filled[1:]), 0) :]
    tops = {i: next(r.cell(i) for r in rows if r.cell(i)) for i in filled_columns(rows)[:12]}
    return listed(
        (Message("{number} ({top})", number=i + 1, top=quoted(top)) for i, top in tops.items()),
        "and",
    )
