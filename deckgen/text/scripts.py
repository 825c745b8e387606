"""What a language asks of type: its direction, leading and fonts."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache


@dataclass(frozen=True, eq=False)
class Script:
    is_right_to_left: bool = False
    leading: float = 1.32
    """From one baseline to the next, as a share of the font size."""
    name: str = ""
    """Only a script that needs a font of its own has this, and what follows."""
    letters: str = ""
    """A pattern for one character that is set in that font."""
    sample: str = ""
    """A font that has these will do."""
    tag: str = "und"
    """Its language, as HarfBuzz knows it."""
    families: tuple[str, ...] = ()
    """How the files of its fonts begin on Linux, macOS and Windows; best first."""
    packages: Mapping[str, str] = field(default_factory=dict)
    """What to install, by system."""


_ARABIC = Script(
    leading=1.5,
    name="Arabic",
    letters="[\u0600-\u06ff\u0750-\u077f\u08a0-\u08ff\ufb50-\ufdff\ufe70-\ufefc\u200c\u200d]",
    sample="ابجدهوزحطيكلمنسعفصقرشتثخذضظغءأإآةى،؛؟",
    tag="ar",
    families=(
        *("notosansarabic-", "notosansarabic[", "notosansarabic.", "notonaskharabic"),
        *("segoeui.", "segoeuib.", "geezapro", "tahoma", "arial", "dejavusans.", "dejavusans-"),
    ),
    packages={
        "debian": "fonts-noto-core",
        "fedora": "google-noto-sans-arabic-fonts",
        "macos": "font-noto-sans-arabic",
        "windows": "Arabic Script Supplemental Fonts",
    },
)
_CHINESE = Script(
    leading=1.45,
    name="Chinese",
    # The bundled font has quotes, dashes and dots too, but narrow ones. An apostrophe stays so.
    letters=(
        "(?:[\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff“”‘—…]"
        "|(?<![A-Za-z])’|’(?![A-Za-z]))"
    ),
    sample="这张牌组颜色形状题谜说请错对，。“”",
    tag="zh-Hans",
    families=(
        *("notosanscjksc", "notosanssc", "notosanscjk-", "sourcehansanssc", "sourcehansanscn"),
        *("sourcehansans-", "sourcehansans.", "pingfang", "hiraginosansgb", "msyh", "deng"),
        *("stheiti", "simhei", "wqy", "simsun."),
    ),
    packages={
        "debian": "fonts-noto-cjk",
        "fedora": "google-noto-sans-cjk-fonts",
        "macos": "font-noto-sans-cjk-sc",
        "windows": "Chinese (Simplified) Supplemental Fonts",
    },
)
_BY_CODE = {"ar": _ARABIC, "zh": _CHINESE, "zh-cn": _CHINESE, "zh-hans": _CHINESE}


@cache
def script_for(code: str, is_right_to_left: bool) -> Script:
    """In any other language, each letter takes the first font that has it."""
    known = _BY_CODE.get("ar" if code.startswith("ar-") else code.lower(), Script())
    return replace(known, is_right_to_left=is_right_to_left)
