PYTHON ?= python3
BIN := .venv/bin
LAID_OUT := .venv/laid-out

.PHONY: run test lint types bench

run: .venv/run.stamp
	$(BIN)/python -m cli serve $(ARGS)

test: .venv/dev.stamp
	$(BIN)/python -m pytest -n 2 --dist loadfile $(ARGS)

lint: types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	cd $(LAID_OUT) && ../bin/lint-imports --no-cache ../../pyproject.toml

# These tools read files and run nothing, so they get the source as the wheel lays it out.
types: .venv/dev.stamp
	rm -rf $(LAID_OUT)/thetalab && mkdir -p $(LAID_OUT)/thetalab
	cp -R app.py cli core files library pages present ui $(LAID_OUT)/thetalab
	cp thetalab.py $(LAID_OUT)/thetalab/__init__.py
	touch $(LAID_OUT)/thetalab/pages/__init__.py
	cd $(LAID_OUT) && ../bin/mypy --config-file ../../pyproject.toml thetalab

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run.stamp: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -r requirements.txt
	touch $@

.venv/dev.stamp: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -r requirements-dev.txt
	touch $@
