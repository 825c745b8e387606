"""For each limit, a command that goes past it. The tests check the refusals, and the benchmark
times them."""

import os
import shlex
import struct
import subprocess
import sys
import zipfile
import zlib

MEMORY_CAP = 1_000_000_000
PICTURES = "deck spot-it --pictures"
SECTION = '[[section]]\npuzzle = "find"\n'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'


def zeros(size):
    def make(path):
        with path.open("wb") as file:
            file.truncate(size)

    return make


def claims_to_unpack_to(size, count):
    def make(path):
        with zipfile.ZipFile(path, "w") as archive:
            for name in ("xl/workbook.xml", *(f"{n}.png" for n in range(count))):
                archive.writestr(name, b"x")
                archive.getinfo(name).file_size = size

    return make


def huge_png(path):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBBBBB", 20_000, 20_000, 8, 2, 0, 0, 0)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, (header, b"IDAT", b"IEND"))))


def title_template(text):
    return "puzzle --templates t", {"t/kinds/find.j2": f"{{% block title %}}{text}{{% endblock %}}"}


CASES = {
    "PUZZLES": ("puzzle --count 10001", {}),
    "PUZZLES_IN_ALL": ("puzzle --count 101 --variants 1000", {}),
    "TABLE": ("puzzle --cards 41", {}),
    "KEY_ANSWERS": ("puzzle --cards 40 --answers 201", {}),
    "SOLVE_ANSWERS": ("solve --deck evenquads-256 " + " ".join(f"{n:08b}" for n in range(256)), {}),
    "STUDENTS": ("puzzle --roster r.txt", {"r.txt": "".join(f"Kim {n}\n" for n in range(10_001))}),
    "SECTIONS": ("book r.toml", {"r.toml": SECTION * 501}),
    "WRITING_LINES": ("book r.toml", {"r.toml": '[[section]]\ntext = "Why?"\nlines = 101'}),
    "COPIES": ("deck --copies 501", {}),
    "PRINTED_CARDS": ("deck evenquads-256 --copies 500", {}),
    "DECK_CARDS": ("deck d.toml", {"d.toml": f"items = {[str(n) for n in range(13)]}"}),
    "ORDER": ("deck spot-it --order 1000003", {}),
    "LENGTH": ("deck --paper 3000x3000mm", {}),
    "BLEED": ("deck --each --bleed 26", {}),
    "DPI": ("deck --dpi 2401 -o x.png", {}),
    "PAGE_PIXELS": ("deck --paper a3 --dpi 2400 -o x.png", {}),
    "PAGE_CHOICES": ("puzzle --count 900 -o x.html", {}),
    "FILES_OUT": ("deck --each --copies 400", {}),
    "TEXT": ("puzzle --title " + "x" * 1001, {}),
    "WORD": ("deck spot-it --words w.txt", {"w.txt": "w" * 101}),
    "NAME": ("puzzle --roster r.txt", {"r.txt": "Kim\n" + "n" * 201}),
    "TEXT_FILE": ("puzzle --roster r.csv", {"r.csv": zeros(3_000_000_000)}),
    "ROWS": ("puzzle --roster r.csv", {"r.csv": "name,id\n" + "a,b\n" * 4_500_000}),
    "CELLS": ("puzzle --roster r.csv", {"r.csv": ("a," * 90 + "b\n") * 99_000}),
    "MARKING_RECORD": ("mark r.json a.csv", {"r.json": zeros(3_000_000_000)}),
    "TOML_FILE": ("book r.toml", {"r.toml": zeros(3_000_000_000)}),
    "NESTING": ("deck d.toml", {"d.toml": "a = " + "[" * 900_000}),
    "WORDING": ("book r.toml", {"r.toml": f'[[section]]\ntext = "{"so " * 40_000}"'}),
    "TEMPLATE_TAGS": title_template("{{ 1 }}" * 100_000),
    "TEMPLATE_WORK": title_template(
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"
    ),
    "PICTURE_PIXELS": (f"{PICTURES} p", {"p/a.png": huge_png}),
    "PICTURE_FILE": (f"{PICTURES} p", {"p/a.png": zeros(3_000_000_000)}),
    "SVG_FILE": (f"{PICTURES} p", {"p/a.svg": SVG.format(" " * 20_000_000)}),
    "SVG_SHAPES": (f"{PICTURES} p", {"p/a.svg": SVG.format("<g/>" * 4_000_000)}),
    "SVG_NESTING": (f"{PICTURES} p", {"p/a.svg": SVG.format("<g>" * 90_000 + "</g>" * 90_000)}),
    "FOLDER_FILES": (f"{PICTURES} p.zip", {"p.zip": claims_to_unpack_to(1, 10_000)}),
    "UNPACKED": (f"{PICTURES} p.zip", {"p.zip": claims_to_unpack_to(400_000_000, 30)}),
    "UNPACKED_WORKBOOK": ("puzzle --roster r.xlsx", {"r.xlsx": claims_to_unpack_to(10**9, 1)}),
}


def prepare(name, folder):
    """Write a case's files, and return its arguments."""
    command, files = CASES[name]
    for file, content in files.items():
        path = folder / file
        path.parent.mkdir(parents=True, exist_ok=True)
        content(path) if callable(content) else path.write_text(content, "utf-8")
    return shlex.split(command)


def run_capped(arguments, folder):
    """With little memory, and with an end to a run that would never stop."""

    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    command = [sys.executable, "-m", "deckgen", *arguments]
    # Each thread's malloc arena counts against the cap, used or not.
    environment = os.environ | {"MALLOC_ARENA_MAX": "2"}
    return subprocess.run(
        command, cwd=folder, env=environment, preexec_fn=cap, capture_output=True, text=True
    )
