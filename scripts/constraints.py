"""Pins every dependency in constraints.txt, for all supported Pythons and systems at once.

With --check it only makes sure that each of them has wheels of the pinned versions.
"""

import sys

from scripts.pythons import ROOT, UV, run, supported

SYSTEMS = ("x86_64-manylinux_2_28", "aarch64-apple-darwin", "x86_64-pc-windows-msvc")
COMPILE = (*UV, "pip", "compile", "pyproject.toml", "--all-extras", "--no-header", "--no-annotate")


def main() -> None:
    versions = supported()
    if "--check" not in sys.argv:
        pins = run(*COMPILE, "--universal", "--python-version", versions[0])
        (ROOT / "constraints.txt").write_text(pins, "utf-8", newline="\n")
    for version in versions:
        for system in SYSTEMS:
            where = ("--python-version", version, "--python-platform", system)
            run(*COMPILE, *where, "--constraint", "constraints.txt", "--only-binary", ":all:")
    print(f"constraints.txt has wheels for Python {versions[0]} to {versions[-1]}.")


if __name__ == "__main__":
    main()
