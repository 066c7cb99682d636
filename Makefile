# Every target sets up what it needs in .venv. `make fuzz ARGS="--fault NAME"` passes options on.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
ARGS ?=
SECONDS_TO_FUZZ ?= 20

.PHONY: fuzz test lint

fuzz: $(VENV)/with-test
	$(BIN)/tilefuzz fuzz -n auto --time $(SECONDS_TO_FUZZ) $(ARGS)

test: $(VENV)/with-test
	$(BIN)/pytest -n auto --ignore tests/campaigns $(ARGS)

lint: $(VENV)/with-test $(VENV)/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/with-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	touch $@
