HOST ?= 127.0.0.1
PORT ?= 8000
PYTHON ?= python3
BIN = .venv/bin

.PHONY: serve test test-install screenshots bench lint

serve: .venv/.runs
	$(BIN)/saikoro serve --host $(HOST) --port $(PORT)

test: .venv/.develops
	$(BIN)/pytest
	TEST_ON=postgresql $(BIN)/pytest

# Apart, since it downloads every dependency.
test-install: .venv/.develops
	$(BIN)/pytest tests/install/check_*.py

screenshots: .venv/.develops
	$(BIN)/pytest tests/browser/screenshots.py

# All of it, or some sections: make bench ONLY="live odds"
bench: .venv/.develops
	$(BIN)/python -m benchmarks $(ONLY)

lint: .venv/.develops
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/.runs: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/.develops: .venv/.runs
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
