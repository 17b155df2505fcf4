PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-client test-windows test-browser lint

demo: .venv/.base
	$(BIN)/vault-memory decode "ask todd about the PSR" --vault examples/obsidian
	@echo
	$(BIN)/vault-memory decode "does Sam have the QBR slides?" --vault examples/obsidian || test $$? = 1

test: .venv/.test
	$(BIN)/pytest -q -n auto

# The real clients, which take 1.5 GB, against a mock of their APIs on loopback. Needs Node.js 20 and npm.
test-client: .venv/.test .venv/.client tests/client/node_modules/.installed
	$(BIN)/pytest -q -n 2 tests/client

# The core tests with a Windows Python, and the hooks' lines in PowerShell. Needs wine and micromamba.
test-windows: .venv/.test
	tests/windows/run .venv/windows

# Needs chromium on the PATH.
test-browser: .venv/.test .venv/.browser
	$(BIN)/pytest -q tests/browser

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

tests/client/node_modules/.installed: tests/client/package.json
	cd tests/client && timeout 900 npm install --ignore-scripts --no-package-lock --no-audit --no-fund --loglevel error
	@touch $@

.venv/.base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q --upgrade "pip>=25.1"
	$(BIN)/pip install -q -e .
	$(BIN)/python -m compileall -q vault_memory
	@touch $@

.venv/.test: .venv/.base
	$(BIN)/pip install -q -e ".[mcp,semantic,web]" --group test
	@touch $@

.venv/.%: .venv/.base
	$(BIN)/pip install -q --group $*
	@touch $@
