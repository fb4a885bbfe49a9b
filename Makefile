PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SAMPLE ?= 200
SEED ?= 1

.PHONY: demo run test sweep lint mutants bench docs screenshots

demo: $(VENV)/installed-demo
	$(BIN)/sidespeak demo

run: $(VENV)/installed-postgres
	$(BIN)/sidespeak run

# Many tests start a process, and where Python is told to write no bytecode each would compile the bot anew.
test: $(VENV)/installed-dev
	$(BIN)/python -m compileall -q bot rules migrations
	$(BIN)/pytest -n auto --dist worksteal -m "not sweep"

sweep: $(VENV)/installed-dev
	$(BIN)/pytest -n auto --dist worksteal -m sweep

lint: $(VENV)/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# For example: make mutants SAMPLE=50 SEED=2 ONLY="moves/magic characters/" WIDE=1
mutants: $(VENV)/installed-dev
	$(BIN)/python -m scripts.mutants --sample $(SAMPLE) --seed $(SEED) $(if $(WIDE),--wide) $(ONLY)

bench: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks.run
	$(BIN)/python -m benchmarks.calls
	$(BIN)/python -m benchmarks.pictures
	$(BIN)/python -m benchmarks.storage
	$(BIN)/python -m benchmarks.book

docs: $(VENV)/installed-dev
	$(BIN)/python -m scripts.command_reference

screenshots: $(VENV)/installed-dev
	$(BIN)/python -m scripts.screenshots

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable ".[$*]"
	touch $@
