"""Anki's exports: lines such as '#html:true' at the top, and fields that are HTML."""

import re
from dataclasses import dataclass
from html import unescape

from deckgen.readers.text.textfile import tidy

_HEADER = re.compile(
    r'"?#(separator|html|tags|columns|notetype|deck|if matches|(?:tags|notetype|deck|guid) column)'
    r":(.*)",
    re.IGNORECASE,
)
_RAISED = {
    "sup": str.maketrans("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ"),
    "sub": str.maketrans("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎"),
}
_PICTURE = re.compile(r"""<img\b[^<>]*?\bsrc=(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)


@dataclass(frozen=True)
class Export:
    text: str
    """With the header's lines left empty, so that rows keep their numbers."""
    header: dict[str, str]

    @property
    def bookkeeping(self) -> set[int]:
        """The columns, from 0, that hold tags, ids and the like."""
        places = (value for key, value in self.header.items() if key.endswith(" column"))
        return {
            int(number[0]) - 1 for value in places if (number := re.match(r"[0-9]{1,4}", value))
        }

    def shown(self, field: str) -> str:
        """What Anki shows of a field."""
        field = re.sub(r"\[sound:[^][]*\]", "", field)
        field = re.sub(r"\{\{c[0-9]+::([^{}]*?)(?:::[^{}]*)?\}\}", r"\1", field)
        is_html = self.header.get("html", "").lower().startswith("true")
        return tidy(_without_html(field) if is_html else field)


def read_export(text: str) -> Export:
    """Any other text has an empty header."""
    lines, header = text.split("\n"), {}
    for number, line in enumerate(lines):
        if found := _HEADER.fullmatch(line.strip(" ")):
            # A spreadsheet pads these lines with separators; but '#separator:;' names one.
            header[found[1].lower()] = found[2].rstrip('",;\t').strip(" ") or found[2][:1]
            lines[number] = ""
        elif header and line.strip(",;\t ") and not line.startswith("#"):
            break
    return Export("\n".join(lines), header)


def _without_html(field: str) -> str:
    """Its text; or if it has only a picture, the name of that file."""
    text = re.sub(r"(?i)<(style|script|rp)\b[^<>]*>[^<]*</\1>|<!--[^<>]*-->", "", field)
    text = re.sub(r"(?i)<rt\b[^<>]*>([^<]*)</rt>", r"[\1]", text)
    text = re.sub(r"(?i)<(su[pb])>([^<]*)</\1>", _raised, text)
    text = re.sub(r"(?i)</?(br|div|p|li|tr|td|hr)\b[^<>]*>", " ", text)
    text = tidy(unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", text)))
    picture = _PICTURE.search(field)
    return unescape("".join(picture.groups(""))) if picture and not text else text


def _raised(found: re.Match[str]) -> str:
    """x<sup>2</sup> must not become x2. What has no raised form is marked as in a calculator."""
    tag, text = found[1].lower(), found[2]
    if all(ord(character) in _RAISED[tag] for character in text):
        return text.translate(_RAISED[tag])
    if tag == "sup" and text in ("st", "nd", "rd", "th", "e", "er", "re", "ème"):
        return text
    return ("^" if tag == "sup" else "_") + (f"({text})" if text[1:] else text)
