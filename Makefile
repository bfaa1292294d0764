PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
DEPENDENCIES := pyproject.toml constraints.txt
BIOME_VERSION := 2.6.11
BIOME := .venv/biome-$(BIOME_VERSION)/node_modules/.bin/biome

.PHONY: run demo test quick lint bench soak translations wheel

run: .venv/.run
	@if $(BIN)/python -m bot.cli.has_token; then exec $(BIN)/parlour; else exec $(BIN)/parlour demo; fi

demo: .venv/.run
	$(BIN)/parlour demo

# The tests of a real process mostly wait, so there is one more worker than cores.
WORKERS ?= $(shell $(PYTHON) -c 'import os; print((os.cpu_count() or 1) + 1)')

test: .venv/.dev
	$(BIN)/pytest --numprocesses $(WORKERS) --maxschedchunk 1

quick: .venv/.dev
	$(BIN)/pytest --numprocesses auto --dist worksteal -m 'not process and not browser and not slow'

lint: .venv/.dev $(BIOME)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings

bench: .venv/.dev
	$(INSTALL) '.[bench]'
	$(BIN)/python -m benchmarks.beggar
	$(BIN)/python -m benchmarks.pictures
	$(BIN)/python -m benchmarks.load
	$(BIN)/python -m benchmarks.groups
	$(BIN)/python -m benchmarks.uptime
	$(BIN)/python -m benchmarks.club
	$(BIN)/python -m benchmarks.swiss
	$(BIN)/python -m benchmarks.strength
	$(BIN)/python -m benchmarks.gin_rival
	$(BIN)/python -m benchmarks.hearts_rival
	$(BIN)/python -m benchmarks.spades
	$(BIN)/python -m benchmarks.review
	$(BIN)/python -m benchmarks.reasons
	$(BIN)/python -m benchmarks.handicap

soak: .venv/.dev
	SOAK_KILLS=100 $(BIN)/pytest tests/process/test_soak.py --capture no
	EVENT_KILLS=20 $(BIN)/pytest tests/process/test_event.py --capture no
	REAL_TOKENS=1 $(BIN)/pytest tests/process/test_anywhere.py -k finished_in_a_group
	SIMULATION_SEEDS=10000 $(BIN)/pytest tests/simulation --numprocesses auto
	ENDGAMES=1000 PUZZLE_DAYS=365 $(BIN)/pytest tests/games/test_review.py tests/games/test_puzzles.py --numprocesses auto

translations: .venv/.run
	$(BIN)/python -m bot.cli.catalogues $(NEW)

wheel: .venv/.dev
	$(BIN)/python -m build --wheel

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Parlour needs Python 3.11 or later. Try: make PYTHON=python3.11"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.run: $(DEPENDENCIES) | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/.dev: $(DEPENDENCIES) | $(BIN)/python
	$(INSTALL) '.[dev]'
	@touch $@ .venv/.run

$(BIOME): | $(BIN)/python
	@command -v npm >/dev/null || \
		{ echo "Linting the demo's page needs npm. Install Node.js, and try again."; exit 1; }
	npm install --silent --no-save --prefix .venv/biome-$(BIOME_VERSION) @biomejs/biome@$(BIOME_VERSION)
