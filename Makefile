PYTHON ?= python3
VENV ?= .venv
EXAMPLES ?= 1500
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c deploy/constraints.txt
PARALLEL := $(BIN)/pytest -n auto --dist worksteal
PINS := pyproject.toml deploy/constraints.txt

# The JavaScript that is linted and formatted, and the projects whose types are checked.
SCRIPTS := service/baraka/playground/page service/baraka/playground/*.d.ts tests/javascript \
	examples/owlbear/src examples/owlbear/public/style.css tests/e2e/owlbear tests/e2e/foundry.mjs
TYPED := tests/javascript/tsconfig.json examples/owlbear/tsconfig.json
TOOLS := tests/javascript/node_modules
BIOME := $(TOOLS)/.bin/biome check --config-path tests/javascript/lint.json --error-on-warnings

.DEFAULT_GOAL := help
.PHONY: help run test test-slow test-e2e lint lint-js format spec fuzz bench pins clean

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "make %-9s %s\n", $$1, $$2 }' Makefile

run: $(VENV)/.run ## Serve on 127.0.0.1:8000 (ARGS="--port 9000" for another)
	@exec $(BIN)/baraka serve $(ARGS)

test: $(VENV)/.test ## Run the quick tests
	$(PARALLEL) -m "not slow" $(ARGS)

test-slow: $(VENV)/.test ## Run the others that need only Python: schemathesis, every die, the command, load
	$(PARALLEL) -m slow $(ARGS)

test-e2e: $(VENV)/.dev $(TOOLS)/.ready ## Run those that need Chromium, Firefox, nginx, Node.js and git
	$(PARALLEL) tests/e2e $(ARGS)

lint: $(VENV)/.dev lint-js ## Check style, types and imports (needs Node.js)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

lint-js: $(TOOLS)/.ready build/baraka-api.d.ts ## The JavaScript alone, with its unit tests
	$(BIOME) $(SCRIPTS)
	$(foreach project,$(TYPED),$(TOOLS)/.bin/tsc -p $(project) &&) true
	node --test --test-reporter=dot tests/javascript/*.test.js

format: $(VENV)/.dev $(TOOLS)/.ready ## Fix what ruff and Biome can
	$(BIOME) --write $(SCRIPTS)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

spec: $(VENV)/.run ## Rewrite openapi/openapi.json
	$(BIN)/baraka openapi > openapi/openapi.json

fuzz: $(VENV)/.test ## Run the fuzzers and properties for much longer, on fresh seeds (EXAMPLES=1500)
	HYPOTHESIS_PROFILE=long EXAMPLES=$(EXAMPLES) $(PARALLEL) -m fuzz $(ARGS)

bench: $(VENV)/.test ## Measure speed and memory (needs wrk; ARGS=latency for one part)
	$(BIN)/python -m tests.benchmarks $(ARGS)

pins: ## Move deploy/constraints.txt to the latest versions
	rm -rf build/pins && $(PYTHON) -m venv build/pins
	build/pins/bin/pip install --quiet -e '.[dev]'
	build/pins/bin/pip freeze --exclude-editable > deploy/constraints.txt

clean: ## Remove the virtual environment and what was built
	rm -rf $(VENV) build dist $(TOOLS)

$(TOOLS)/.ready: tests/javascript/package.json
	cd tests/javascript && npm install --no-audit --no-fund --no-package-lock
	@touch $@

# Without the flag, a field that has a default comes out as required.
build/baraka-api.d.ts: openapi/openapi.json $(TOOLS)/.ready
	$(TOOLS)/.bin/openapi-typescript $< --default-non-nullable=false -o $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Baraka needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: $(PINS) | $(BIN)/python
	$(PIP) -e .
	@touch $@

$(VENV)/.test: $(PINS) | $(BIN)/python
	$(PIP) -e '.[test]'
	@touch $(VENV)/.run $@

$(VENV)/.dev: $(PINS) | $(BIN)/python
	$(PIP) -e '.[dev]'
	@touch $(VENV)/.run $(VENV)/.test $@
