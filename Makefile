# Needs only Python 3.11 or later, and npm for the site. Everything is installed into .venv.
#   make play ARGS="--players 4"      make test ARGS="-k deck"      make PYTHON=python3.13 play

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: play serve site site-serve test test-page test-site lint clean

play: $(VENV)/has-game
	@$(BIN)/python -m thirtyone $(ARGS)

serve: $(VENV)/has-game
	@$(BIN)/python -m thirtyone serve $(ARGS)

site: $(VENV)/has-game
	@$(BIN)/python -m website.build

site-serve: site
	@$(BIN)/python -m http.server --bind 127.0.0.1 --directory site 3132

test: $(VENV)/has-test
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

test-page: $(VENV)/has-test
	$(BIN)/python -m pytest -n 3 --dist worksteal tests/browser/page $(ARGS)

test-site: site $(VENV)/has-test
	$(BIN)/python -m pytest -n 2 --dist worksteal tests/website $(ARGS)

lint: $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf $(VENV) build dist node_modules site

$(VENV)/has-pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Thirty-One needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	@$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/has-game: $(VENV)/has-pip pyproject.toml constraints.txt
	@echo "Setting up Thirty-One in $(VENV); this is done once." >&2
	@$(INSTALL) -e .
	@touch $@

$(VENV)/has-test $(VENV)/has-lint: $(VENV)/has-%: $(VENV)/has-game
	$(INSTALL) -e ".[$*,rl]"
	@touch $@
