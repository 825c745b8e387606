"""The site's files. All but a few are under a digest of their content, so releases cannot mix."""

import json
import os
import re
import shutil
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Any

from jinja2 import Environment, FileSystemLoader
from PIL import Image

import deckgen
from deckgen import languages
from deckgen.messages import worded
from deckgen.site.transport import framed
from deckgen.site.words import WORDS
from deckgen.studio.app import create_app
from deckgen.studio.calls import offered_fields
from deckgen.studio.language import attributes
from deckgen.studio.tasks import Tasks
from deckgen.studio.uploads import Uploads, uploads_folder
from scripts.site import archives
from scripts.site.archives import ROOT, Files
from scripts.site.packages import FONTS, FROM_NPM, PACKAGES, STDLIB_AT_START, UNAVAILABLE

_SOURCES = ROOT / "templates" / "site"
_STATIC = ROOT / "templates" / "studio" / "static"
_SHELL = (
    *("shell.js", "shell.css", "words.js", "frame.js"),
    *("engine.js", "codes.js", "pictures.js", "worker.js"),
)
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_PACKED = (".zip", ".wasm", ".mjs", ".ttf", ".otf", ".po")
_FONT_FOLDER = "/usr/share/fonts"
_THUMBNAIL = 420
_REST = "stdlib-rest"
_ROOT_MARK = "/studio-root"
"""Stands for the studio's path in a stored page, until the service worker knows it."""


class _Site:
    def __init__(self) -> None:
        self.files: Files = {}
        self.listed: dict[str, dict[str, Any]] = {}
        """By address: a name that lasts from release to release, the size, and when it is due."""

    def add(self, group: Files, when: str) -> str:
        """Files that find each other by name. Gives their folder."""
        folder = f"files/{archives.digest(group)}/"
        for name, data in group.items():
            self.files[folder + name] = data
            self.listed.setdefault(folder + name, {"name": name, "size": len(data), "when": when})
        return folder

    def add_one(self, name: str, data: bytes, when: str) -> str:
        same = next((address for address, known in self.files.items() if known == data), None)
        return same or self.add({name: data}, when) + name

    def pack(self) -> None:
        """The service worker unpacks them. Not all hosts compress, and gzip leaves more."""

        def pack_one(address: str) -> None:
            listed = self.listed[address]
            data = self.files[f"{address}.xz"] = archives.as_xz(
                listed["name"], self.files.pop(address)
            )
            listed |= {"size": len(data), "isPacked": True}

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(pack_one, [a for a in self.listed if a.endswith(_PACKED)]))


def build(folder: Path) -> None:
    if any(folder.glob("*")) and not (folder / "service-worker.js").exists():
        sys.exit(f"{folder} holds other files. Name a new or empty folder.")
    site = _Site()
    stored, galleries = _stored_answers(site)
    release = _engine(site) | {"settings": [f.key for f in offered_fields("check").values()]}
    shell = {name: (_SOURCES / name).read_bytes() for name in _SHELL}
    shell |= {name: (_STATIC / name).read_bytes() for name in ("base.css", "logo.svg")}
    shell["release.js"] = f"export default {json.dumps(release)};\n".encode()
    pages = Environment(loader=FileSystemLoader(_SOURCES), autoescape=True)
    pages.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    values = {"shell": site.add(shell, "shell"), "languages": _languages()}
    index = pages.get_template("index.html").render(values).encode()
    site.pack()
    known = {
        "index": site.add_one("index.html", index, "shell"),
        "files": site.listed,
        "stored": stored,
        "galleries": galleries,
        "words": {key: WORDS[key] for key in ("offline", "outdated")},
        "rootMark": _ROOT_MARK,
    }
    unpacker = archives.from_npm("xz-decompress") / "dist/package/xz-decompress.min.js"
    scripts = (unpacker.read_bytes(), f"const RELEASE = {json.dumps(known)};".encode())
    site.files["service-worker.js"] = b"\n\n".join(
        (*scripts, (_SOURCES / "service-worker.js").read_bytes())
    )
    site.files |= {"index.html": index, "licenses.txt": _licenses().encode(), ".nojekyll": b""}
    shutil.rmtree(folder, ignore_errors=True)
    archives.write(folder, site.files)


def _languages() -> dict[str, Any]:
    """As words.js reads them."""
    return {
        locale.code: {
            "attributes": attributes(locale),
            "words": {key: worded(text, locale=locale) for key, text in WORDS.items()},
        }
        for locale in map(languages.built_in, languages.CODES)
    }


def _groups(site: _Site) -> tuple[dict[str, Files], dict[str, str]]:
    """The files of each archive, and the addresses of those that stay apart."""
    groups = defaultdict[str, Files](dict, deckgen=archives.own_files())
    early = dict.fromkeys(STDLIB_AT_START.split(), "stdlib")
    for name, data in archives.standard_library().items():
        groups[early.get(archives.top_module(name), _REST)][name] = data
    apart = {
        f"{_FONT_FOLDER}/{name}": site.add_one(name, data, "needed")
        for name, data in archives.fonts().items()
    }
    # A catalog is due when its language is the visitor's.
    for name in [name for name in groups["deckgen"] if name.endswith(".po")]:
        code, file = name.split("/")[-2:]
        apart[name] = site.add_one(f"{code}-{file}", groups["deckgen"].pop(name), code)
    with ThreadPoolExecutor(4) as pool:
        for package, files in zip(PACKAGES, pool.map(archives.contents, PACKAGES), strict=True):
            group = "libraries" if package.when == "start" else package.part_of or package.name
            for name, data in files.items():
                if archives.matches(name, package.apart):
                    when = "needed" if package.when == "needed" else "later"
                    apart[name] = site.add_one(PurePosixPath(name).name, data, when)
                else:
                    groups[group][name] = data
    return groups, apart


def _engine(site: _Site) -> dict[str, Any]:
    """Adds Python and its packages, and gives what the worker must know of them."""
    groups, apart = _groups(site)
    due = {package.name: package.when for package in PACKAGES} | {_REST: "later"}
    addresses = {
        name: site.add_one(f"{name}.zip", data, due.get(name, "start"))
        for name, data in archives.compiled(groups).items()
    }
    runtime = {name: (archives.from_npm("pyodide") / name).read_bytes() for name in _RUNTIME}
    lock = json.loads((archives.from_npm("pyodide") / "pyodide-lock.json").read_bytes())
    return {
        "runtime": site.add(runtime, "start"),
        "lock": {"info": lock["info"], "packages": {}},
        "stdlib": addresses["stdlib"],
        "archives": [addresses["libraries"], addresses["deckgen"]],
        "parts": {
            archives.top_module(name): addresses[group]
            for group in sorted(groups.keys() & due)
            for name in groups[group]
        },
        "apart": apart,
        "finder": site.add(_finder(), "needed"),
        "refusals": {name.replace("-", "_"): why for name, why in UNAVAILABLE.items() if why},
    }


def _finder() -> Files:
    built = archives.from_npm("zxing-wasm") / "dist"
    exports = b"\nexport const { prepareZXingModule, readBarcodes } = ZXingWASM;\n"
    return {
        "zxing.js": (built / "iife/reader/index.js").read_bytes() + exports,
        "zxing_reader.wasm": (built / "reader/zxing_reader.wasm").read_bytes(),
    }


def _stored_answers(site: _Site) -> tuple[dict[str, Any], dict[str, Any]]:
    """What needs no engine: the studio's files by path, and its gallery by language."""
    stored: dict[str, Any] = {}
    galleries: dict[str, Any] = {}
    with uploads_folder() as scratch:
        client = create_app(Uploads(scratch), Tasks()).test_client()

        def store(path: str, code: str = "en") -> str:
            asked = {"Accept-Language": code}
            with client.get(f"/{path}", f"http://localhost{_ROOT_MARK}", headers=asked) as answer:
                data, kind = answer.get_data(), answer.content_type
            if answer.status_code != 200:
                sys.exit(f"The studio answers {answer.status} at /{path}.")
            name = path.replace("/", "-") or (
                "gallery.html" if code == "en" else f"gallery-{code}.html"
            )
            if kind == "image/png":
                data, kind, name = _as_webp(data), "image/webp", name.replace(".png", ".webp")
            guards = [(k, v) for k, v in answer.headers if k == "Content-Security-Policy"]
            headers = [("Content-Type", kind), *framed(guards if "html" in kind else [])]
            file = site.add_one(name, data, "later")
            (stored if path else galleries)[path or code] = {"file": file, "headers": headers}
            return data.decode() if kind.startswith("text/") else ""

        for path in re.findall(rf'<img[^>]* src="(?:{_ROOT_MARK}/)?([^"?]+)', store("")):
            store(path)
        for code in languages.CODES[1:]:
            store("", code)
        statics = [p.relative_to(_STATIC).as_posix() for p in _STATIC.rglob("*") if p.is_file()]
        for name in (*sorted(statics), "regular.ttf", "bold.ttf"):
            store(f"static/{name}")
    return stored, galleries


def _as_webp(png: bytes) -> bytes:
    file, image = BytesIO(), Image.open(BytesIO(png))
    image.thumbnail((_THUMBNAIL, _THUMBNAIL * 2))
    image.save(file, "WEBP", quality=50)
    return file.getvalue()


def _licenses() -> str:
    own = Path(__file__).with_name("licenses")
    texts = {
        f"deckgen {deckgen.__version__}": (ROOT / "LICENSE").read_text("utf-8"),
        "What deckgen builds on": (ROOT / "NOTICES.md").read_text("utf-8"),
        "Python": (own / "python.txt").read_text("utf-8"),
    }
    for name, version in FROM_NPM.items():
        texts[f"{name} {version} (its source is named on npm)"] = (own / f"{name}.txt").read_text(
            "utf-8"
        )
    for family, (name, version) in FONTS.items():
        text = (archives.from_npm(name, version) / "LICENSE_FONT").read_text("utf-8")
        texts[f"The font {family}, from {name} {version}"] = text
    for package in PACKAGES:
        title = f"{package.name} {archives.version_of(package)} (its source is on PyPI)"
        texts[title] = archives.licenses(package)
    # The mark tells a browser the encoding, which a plain file server does not.
    return "\ufeff" + "\n\n".join(f"{'#' * 80}\n{name}\n\n{text}" for name, text in texts.items())
