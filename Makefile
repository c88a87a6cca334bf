PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
TYPES := $(BIN)/python -m scripts.openapi | npx --no -- openapi-typescript --default-non-nullable=false
# More workers than cores, since the tests in a browser often wait.
PYTEST := pytest -n 3 --dist worksteal
BENCHMARKS ?= speed strength rivals effort coach load fairness crash pages pace

.PHONY: play test integration thorough lint types lowest bench pictures

play: .venv/.play
	$(BIN)/bricabrac $(ARGS)

test: .venv/.dev
	$(BIN)/$(PYTEST) $(ARGS)

integration: .venv/.dev
	$(BIN)/$(PYTEST) -m "integration and not thorough" $(ARGS)

thorough: .venv/.dev
	$(BIN)/$(PYTEST) -m thorough $(ARGS)

lint: .venv/.dev node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check
	$(TYPES) | diff src/bricabrac/web/api.d.ts - || { echo "Run: make types"; exit 1; }

types: .venv/.dev node_modules
	$(TYPES) > src/bricabrac/web/api.d.ts

lowest:
	$(PYTHON) -m venv --clear .venv-lowest
	$(PYTHON) scripts/lowest.py > .venv-lowest/pins.txt
	.venv-lowest/bin/pip install --quiet --editable ".[dev]" --constraint .venv-lowest/pins.txt
	.venv-lowest/bin/$(PYTEST) $(ARGS)

bench: .venv/.dev
	for name in $(BENCHMARKS); do $(BIN)/python -m benchmarks.$$name $(ARGS) || exit 1; done

pictures: .venv/.dev
	$(BIN)/python -m scripts.pictures

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Bricabrac needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.play: pyproject.toml | $(BIN)/python
	@echo "Installing into .venv ..."
	$(INSTALL) --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	@echo "Installing into .venv, with the tools for testing ..."
	$(INSTALL) --editable ".[dev$(EXTRAS)]" $(PINS)
	touch $@

node_modules: package.json
	npm install --silent --no-audit --no-fund
	touch $@
