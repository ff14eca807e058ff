PYTHON ?= python3
BIN := .venv/bin
LOCK := $(BIN)/uv pip compile pyproject.toml --universal --generate-hashes --python-version 3.11 --no-header --quiet

.PHONY: demo test lint bench load lock

demo: .venv/installed
	$(BIN)/reread demo

test: .venv/installed
	$(BIN)/pytest --numprocesses 2 --dist loadscope $(ARGS)

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed
	$(BIN)/python -m benchmarks.everything $(ARGS)

load: .venv/installed
	$(BIN)/python -m benchmarks.load $(ARGS)

lock: $(BIN)/uv
	$(LOCK) --extra research --group dev --output-file requirements.txt
	$(LOCK) --constraint requirements.txt --no-annotate --output-file docker/requirements.txt

.venv/installed: requirements.txt pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --require-hashes --requirement requirements.txt
	$(BIN)/uv pip install --quiet --python $(BIN)/python --no-deps --editable .
	touch $@

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv
