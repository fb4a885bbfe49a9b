PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo run test lint bench docs screenshots

demo: $(VENV)/installed-demo
	$(BIN)/sidespeak demo

run: $(VENV)/installed-postgres
	$(BIN)/sidespeak run

test: $(VENV)/installed-dev
	$(BIN)/pytest -n auto

lint: $(VENV)/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks.run
	$(BIN)/python -m benchmarks.keeping

docs: $(VENV)/installed-dev
	$(BIN)/python -m scripts.command_reference

screenshots: $(VENV)/installed-dev
	$(BIN)/python -m scripts.screenshots

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable ".[$*]"
	touch $@
