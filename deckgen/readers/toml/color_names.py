"""Colors as users write them in their files."""

import re

from deckgen.art.colors import is_web_color, web_colors
from deckgen.errors import nearest, quoted
from deckgen.readers.text.toml_file import TomlTable


def read_color(table: TomlTable, key: str, default: str | None = None) -> str:
    """'#rrggbb', from that, '#rgb' or a web color's name."""
    text = table.text(key, default).lower().replace(" ", "")
    if re.fullmatch("[0-9a-f]{6}", text):
        text = "#" + text
    if not (re.fullmatch("#([0-9a-f]{3}){1,2}", text) or is_web_color(text)):
        guess = nearest(text, web_colors())
        hint = f" Did you mean '{guess}'?" if guess else ""
        allowed = 'Give a web color\'s name, such as "teal", or hex digits, such as "#0072b2".'
        raise table.error(key, f"{quoted(text)} is not a color.{hint} {allowed}")
    if text.startswith("#"):
        return text if len(text) == 7 else "#" + "".join(2 * digit for digit in text[1:])
    return web_colors()[text]
