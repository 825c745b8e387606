"""Pyodide from npm and wheels from pip, cut down, compiled and packed for the browser."""

import hashlib
import lzma
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from collections.abc import Mapping
from fnmatch import fnmatchcase
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from scripts.site.packages import FONTS, FROM_NPM, PYTHON, Package

ROOT = Path(__file__).parents[2]
STORE = ROOT / "build" / "site"
"""Downloads and archives stay here from one build to the next."""
Files = dict[str, bytes]

_COMPILER = Path(__file__).with_name("compile.mjs")
_NEVER = ("*.pyi", "*.c", "*.h", "*.a", "*.pxd", "*.pyx", "*/py.typed", "*.data/*", "*.dist-info/*")
_LICENSE = re.compile(r"(?i)(^|/)(licenses/|licen[cs]e|copying|notice|ofl)")


def from_npm(name: str, version: str = "") -> Path:
    """The folder of a package."""
    version = version or FROM_NPM[name]
    folder = STORE / "npm" / f"{name.replace('/', '-')}-{version}"
    if not (folder / "package").is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        _run([_program("npm"), "pack", "--loglevel=error", f"{name}@{version}"], folder)
        with tarfile.open(next(folder.glob("*.tgz"))) as archive:
            members = {m.name: archive.extractfile(m) for m in archive if m.isfile()}
            write(folder, {name: file.read() for name, file in members.items() if file})
    return folder / "package"


def fonts() -> Files:
    """Under the names by which deckgen finds installed ones."""
    return {
        f"{family}-{weight}.ttf": (from_npm(*package) / own / f"{family}_{own}.ttf").read_bytes()
        for family, package in FONTS.items()
        for weight, own in (("Regular", "400Regular"), ("Bold", "700Bold"))
    }


def version_of(package: Package) -> str:
    pins = re.findall(r"(?m)^([\w.-]+)==(\S+)", (ROOT / "constraints.txt").read_text("utf-8"))
    return package.version or dict(pins)[package.name]


def wheel(package: Package) -> ZipFile:
    wanted = f"{package.name}=={version_of(package)}"
    folder = STORE / "wheels" / f"{wanted}-{package.platform}"
    if not any(folder.glob("*.whl")):
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
        target = ["--platform", package.platform, "--python-version", PYTHON]
        _run([*pip, "--no-deps", "--only-binary=:all:", *target, "--dest", str(folder), wanted])
    return ZipFile(next(folder.glob("*.whl")))


def matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def contents(package: Package) -> Files:
    with wheel(package) as archive:
        return {
            name: archive.read(name)
            for name in archive.namelist()
            if matches(name, package.keep) or not matches(name, ("*/", *_NEVER, *package.leave))
        }


def licenses(package: Package) -> str:
    """All its license files, or else what its metadata says."""
    with wheel(package) as archive:
        names = [n for n in archive.namelist() if _LICENSE.search(n) and n[-1] != "/"]
        names = names or [n for n in archive.namelist() if n.endswith("/METADATA")]
        return "\n\n".join(f"==== {n}\n\n{archive.read(n).decode(errors='replace')}" for n in names)


def own_files() -> Files:
    """deckgen as its wheel has it, less the terminal and the files that a browser reads itself."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    endings = tuple(f"*{Path(pattern).suffix}" for pattern in settings["package-data"]["*"])
    files = {
        f"{package.replace('.', '/')}/{path.relative_to(ROOT / folder).as_posix()}": path
        for package, folder in settings["package-dir"].items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and matches(path.name, endings)
    }
    unused = ("deckgen/cli/*", "deckgen/templates/site/*")
    return {name: path.read_bytes() for name, path in files.items() if not matches(name, unused)}


def standard_library() -> Files:
    with ZipFile(from_npm("pyodide") / "python_stdlib.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def top_module(name: str) -> str:
    return re.split("[/.]", name)[0]


def compiled(groups: Mapping[str, Files]) -> Files:
    """Each group as a ZIP, with bytecode in place of its Python. It is left to be packed whole."""
    salt = {"": FROM_NPM["pyodide"].encode() + _COMPILER.read_bytes()}
    stored = {name: STORE / "compiled" / name / digest(groups[name] | salt) for name in groups}
    if missing := [name for name, path in stored.items() if not path.exists()]:
        with tempfile.TemporaryDirectory() as scratch:
            folders = [Path(scratch, name) for name in missing]
            for folder in folders:
                write(folder, groups[folder.name])
            _run([_program("node"), *map(str, (_COMPILER, from_npm("pyodide"), *folders))])
            for folder in folders:
                _store(stored[folder.name], _zipped(folder))
    return {name: path.read_bytes() for name, path in stored.items()}


def as_xz(name: str, data: bytes) -> bytes:
    path = STORE / "xz" / name / digest({name: data})
    if not path.exists():
        _store(path, lzma.compress(data, check=lzma.CHECK_CRC32))
    return path.read_bytes()


def digest(files: Files) -> str:
    sums = [(name, hashlib.sha256(files[name]).hexdigest()) for name in sorted(files)]
    return hashlib.sha256(repr(sums).encode()).hexdigest()[:12]


def _zipped(folder: Path) -> bytes:
    zipped = BytesIO()
    with ZipFile(zipped, "w") as archive:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            archive.writestr(ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes())
    return zipped.getvalue()


def _store(path: Path, data: bytes) -> None:
    """In place of what an earlier build left. One that is stopped leaves no half file."""
    shutil.rmtree(path.parent, ignore_errors=True)
    write(path.parent, {"new": data})
    path.with_name("new").rename(path)


def write(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"Building the site needs {name}. Install Node.js.")


def _run(command: list[str], folder: Path = ROOT) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{' '.join(command)}\n{done.stderr[-3000:]}")
