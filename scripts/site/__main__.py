"""python -m scripts.site [--preview] [FOLDER]: build the site, and perhaps serve it."""

import argparse
import time
from contextlib import suppress
from pathlib import Path

from scripts.site.archives import ROOT
from scripts.site.build import build
from scripts.site.serving import file_server

parser = argparse.ArgumentParser(description="Build the static web site.")
parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "site")
parser.add_argument("--preview", action="store_true", help="then serve it on this computer")
parser.add_argument("--port", type=int, default=8643)
asked = parser.parse_args()
build(asked.folder)
size = sum(path.stat().st_size for path in asked.folder.rglob("*") if path.is_file())
print(f"{asked.folder}: {size / 1e6:.0f} MB")
if asked.preview:
    with file_server(asked.folder, asked.port) as host, suppress(KeyboardInterrupt):
        print(f"The site is at {host.url} until Ctrl-C.", flush=True)
        while True:
            time.sleep(3600)
