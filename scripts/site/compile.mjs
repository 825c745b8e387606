// node compile.mjs PYODIDE_FOLDER FOLDER...
// Turns each .py in the folders into a .pyc, with the very Python that will run it.

import { pathToFileURL } from "node:url";

const [runtime, ...folders] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide();
folders.forEach((folder, place) => pyodide.mountNodeFS(`/sources/${place}`, folder));
pyodide.runPython(`
import py_compile, warnings
from pathlib import Path

warnings.simplefilter("ignore")
for folder in Path("/sources").iterdir():
    for path in list(folder.rglob("*.py")):
        name = path.relative_to(folder)
        # deckgen shows its docstrings as help, and numpy builds on its own.
        level = 0 if name.parts[0] in ("deckgen", "numpy") else 2
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(path, path.with_suffix(".pyc"), str(name), True, level, mode)
        path.unlink()
`);
