PYTHON ?= python3
BIN := .venv/bin
WORK ?= build/training

.PHONY: run test lint pictures

run: .venv/.run
	$(BIN)/tableside run --simulate $(ARGS)

# The workers fill the cores, so the libraries' own threads would only spin.
test: .venv/.dev
	OMP_NUM_THREADS=1 OPENCV_FOR_THREADS_NUM=1 $(BIN)/pytest -n auto --dist worksteal $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	.ci/js/check

pictures: .venv/.dev
	$(BIN)/python -m tests.browser.make_pictures

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

.PHONY: weights dice-weights
weights: dice-weights
	$(BIN)/python -m vision.training.cubes $(WORK) $(ARGS)

dice-weights: | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[train]'
	$(BIN)/python -m vision.training $${TABLESIDE_SHARED:-../shared}/photos/train $(WORK) $(ARGS)
