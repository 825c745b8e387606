# Each target sets up the virtual environment if it has to.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALLED := $(VENV)/.installed
DEVELOPING := $(VENV)/.developing

.PHONY: demo test lint fuzz bench peers pictures reference languages constraints wheel windows site site-preview site-test

demo: $(INSTALLED)
	$(BIN)/deckgen deck evenquads
	$(BIN)/deckgen deck socks
	$(BIN)/deckgen deck set
	$(BIN)/deckgen deck spot-it
	$(BIN)/deckgen puzzle find --count 6 --seed demo
	$(BIN)/deckgen puzzle missing --deck evenquads-32 --count 4 --seed demo
	$(BIN)/deckgen puzzle noquad --task extend --count 4 --seed demo
	$(BIN)/deckgen book starter --seed demo

test: $(DEVELOPING)
	$(BIN)/python -m pytest -q -n auto --dist worksteal

lint: $(DEVELOPING)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

fuzz: $(DEVELOPING)
	HYPOTHESIS_PROFILE=fuzz $(BIN)/python -m pytest -q -n auto --dist worksteal -m hypothesis

bench: $(DEVELOPING)
	$(BIN)/python -m benchmarks $(ONLY)

# protograf, for `make bench` to compare with. It needs Python 3.13 and its own environment.
PEER_PYTHON ?= python3.13
peers:
	$(PEER_PYTHON) -m venv $(VENV)/protograf
	$(VENV)/protograf/bin/python -m pip install --quiet protograf

pictures: $(DEVELOPING)
	$(BIN)/python -m scripts.pictures
	$(BIN)/python -m scripts.screenshot

reference: $(DEVELOPING)
	$(BIN)/python -m scripts.reference

languages: $(DEVELOPING)
	$(BIN)/python -m scripts.languages

constraints: $(DEVELOPING)
	$(BIN)/python -m scripts.constraints

wheel: $(DEVELOPING)
	$(BIN)/python -m scripts.try_wheel $(ONLY)

# These need Node.js, and the tests Chromium too.
site: $(INSTALLED)
	$(BIN)/python -m scripts.site

site-preview: $(INSTALLED)
	$(BIN)/python -m scripts.site --preview

site-test: $(DEVELOPING) site
	DECKGEN_SITE=site $(BIN)/python -m pytest -q -n auto --dist worksteal tests/site

# It needs Wine (Debian's wine and wine64) and micromamba.
windows: $(DEVELOPING)
	$(BIN)/python -m scripts.try_windows

$(VENV)/pyvenv.cfg:
	$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'deckgen needs Python 3.11 or later: try make PYTHON=python3.11')"
	$(PYTHON) -m venv $(VENV)

$(INSTALLED): $(VENV)/pyvenv.cfg pyproject.toml constraints.txt
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	touch $@

$(DEVELOPING): $(VENV)/pyvenv.cfg pyproject.toml constraints.txt
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@ $(INSTALLED)
