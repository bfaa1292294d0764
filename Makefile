PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
DEPENDENCIES := pyproject.toml constraints.txt

.PHONY: run demo test lint bench soak wheel

# The demo's packages are large, so they are fetched only when there is no token.
run: .venv/.run
	@if $(BIN)/python -m bot.cli.has_token; then exec $(BIN)/parlour; else $(MAKE) demo; fi

demo: .venv/.demo
	$(BIN)/parlour demo

test: .venv/.dev
	$(BIN)/pytest --numprocesses auto --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m benchmarks.beggar
	$(BIN)/python -m benchmarks.load
	$(BIN)/python -m benchmarks.uptime
	$(BIN)/python -m benchmarks.club
	$(BIN)/python -m benchmarks.strength

soak: .venv/.dev
	SOAK_KILLS=100 $(BIN)/pytest tests/process/test_soak.py --capture no

wheel: .venv/.dev
	$(BIN)/python -m build --wheel

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Parlour needs Python 3.11 or later. Try: make PYTHON=python3.11"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.run: $(DEPENDENCIES) | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/.demo: $(DEPENDENCIES) | $(BIN)/python
	$(INSTALL) '.[demo]'
	@touch $@ .venv/.run

.venv/.dev: $(DEPENDENCIES) | $(BIN)/python
	$(INSTALL) '.[dev]'
	@touch $@ .venv/.demo .venv/.run
