"""The names that cameras, phones and scanners give files, which say nothing of the picture."""

import re

_NUMBERED = re.compile(
    r"""_?(?: img | dsc[fn]? | dcim | pxl | mvimg | gopr | dji | cimg | imag | imgp | pict | mg
            | pano | hpim | fb_img | received | inshot | snapchat | signal | scan | image | photo
            | foto ) [-_ ]* e? \d{3}
      | (?: sam_ | win_ | wp_ | \d{3}_ | p[a-c\d]\d\d ) \d{4}
      | (?: screen\ ?shot | bildschirmfoto | captura\ de\ pantalla | capture\ d.écran
          | whatsapp\ \w+ | photo\ on ) [-_ ] \(? \d
      | (?:19|20)\d\d -? \d\d -? \d\d [-_ ]? \d\d
      | [0-9a-f]{8} (?:-[0-9a-f]{4}){3} -[0-9a-f]{12} | [0-9a-f]{24,} | \d{8,}_\d""",
    re.VERBOSE,
)
_ADDED = {"copy", "edited", "hdr", "portrait", "night", "cover", "original", "burst", "las"}


def is_camera_name(stem: str) -> bool:
    """IMG_4100 and its like. 'IMG_4100 Grandma' has been named by someone."""
    name = stem.casefold()
    start = _NUMBERED.match(name)
    return bool(start and _ADDED.issuperset(re.findall(r"[^\W\d_]{3,}", name[start.end() :])))
