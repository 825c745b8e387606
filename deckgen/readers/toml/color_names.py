"""Colors as users write them in their files."""

import re

from deckgen.art.colors import is_web_color, web_colors
from deckgen.errors import nearest, quoted
from deckgen.messages import Message, joined
from deckgen.readers.text.toml_file import TomlTable


def read_color(table: TomlTable, key: str, default: str | None = None) -> str:
    """'#rrggbb', from that, '#rgb' or a web color's name."""
    text = table.text(key, default).lower().replace(" ", "")
    if re.fullmatch("[0-9a-f]{6}", text):
        text = "#" + text
    if not (re.fullmatch("#([0-9a-f]{3}){1,2}", text) or is_web_color(text)):
        parts = [Message("{text} is not a color.", text=quoted(text))]
        if guess := nearest(text, web_colors()):
            parts.append(Message("Did you mean {guess}?", guess=quoted(guess)))
        allowed = Message(
            'Give a web color\'s name, such as "teal", or hex digits, such as "#0072b2".'
        )
        raise table.error(key, joined([*parts, allowed]))
    if text.startswith("#"):
        return text if len(text) == 7 else "#" + "".join(2 * digit for digit in text[1:])
    return web_colors()[text]
