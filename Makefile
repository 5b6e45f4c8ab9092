PYTHON ?= python3
# On Linux, PyPI's torch brings several GB of CUDA. For the CPU build, set
# TORCH_INDEX=https://download.pytorch.org/whl/cpu
TORCH_INDEX ?=

# Passed in the environment, so that a file's or column's name never meets the shell.
override DATASET := $(or $(value DATASET),adult)
override TARGET := $(value TARGET)
RATIO ?= 0.05
override PROFILE := $(or $(value PROFILE),quick)
override RESULTS := $(value RESULTS)
override SCHEDULER := $(value SCHEDULER)
export DATASET TARGET RATIO PROFILE RESULTS SCHEDULER

BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
ONE_THREAD := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 MKL_NUM_THREADS=1
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: install test golden docs lint study verify book test-book bench bench-speed bench-quality

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(if $(TORCH_INDEX),$(PIP) --index-url $(TORCH_INDEX) --no-deps torch)
	$(BIN)/python .ci/requirements.py sdv great downloads cluster book dev > .venv/requirements.txt
	$(PIP) --requirement .venv/requirements.txt
	$(PIP) --no-deps --editable .
	touch $@

.venv/peers-installed: .venv/installed
	$(BIN)/python .ci/requirements.py bench > .venv/peers.txt
	$(PIP) --requirement .venv/peers.txt
	touch $@

test: install
	$(ONE_THREAD) $(BIN)/pytest --quiet --numprocesses auto --maxprocesses 4

golden: install
	$(ONE_THREAD) $(BIN)/python -m tests.study.golden

docs: install
	$(BIN)/python -m benchmarks.docs

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The profile `recorded` is the one in results/.
study: install
	[ "$$PROFILE" != recorded ] || : "$${RESULTS:=results}"; \
	$(BIN)/tabdistill study $${RESULTS:+--output="$$RESULTS"} \
		$${SCHEDULER:+--scheduler="$$SCHEDULER"} -- "$$PROFILE"

verify: install
	$(BIN)/tabdistill verify -- "$${RESULTS:-results}"

book: install
	$(ONE_THREAD) $(BIN)/python book/build.py

test-book: install
	$(BIN)/pytest --quiet --numprocesses auto --maxprocesses 4 book/tests

bench: bench-speed bench-quality

bench-speed: .venv/peers-installed
	$(ONE_THREAD) $(BIN)/python -m benchmarks.speed

bench-quality: .venv/peers-installed
	$(ONE_THREAD) $(BIN)/python -m benchmarks.quality
