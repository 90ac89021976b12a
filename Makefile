PYTHON ?= python3
VENV ?= .venv
BIN := $(CURDIR)/$(VENV)/bin
SHELLS := $(CURDIR)/.cache/shells

.PHONY: demo lowest shells git test windows actionlint lint conformance bench docs

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	"$(BIN)/python" -m pip install --quiet --editable .
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	"$(BIN)/python" -m pip install --quiet --editable '.[dev,mcp,semantic]'
	touch $@

demo: $(VENV)/.installed
	@PATH="$(BIN):$$PATH" sh docs/demo.sh

# The demo again, from an installed copy with the oldest version of each library that we declare.
lowest:
	rm -rf .cache/lowest build
	$(PYTHON) -m venv .cache/lowest
	.cache/lowest/bin/python -m pip install --quiet . $$(sed -n '/^dependencies/,/^]/s/.*"\(.*\)>=\(.*\)".*/\1==\2/p' pyproject.toml)
	PATH="$(CURDIR)/.cache/lowest/bin:$$PATH" sh docs/demo.sh >/dev/null
	.cache/lowest/bin/python tests/smoke.py

.cache/shells/.installed:
	micromamba create -q -y -p "$(SHELLS)" -c conda-forge fish powershell zsh
	touch $@

# Tests run emitted commands in these shells, and skip any that is absent. This target fails unless all of them start.
shells: .cache/shells/.installed
	for shell in bash dash fish pwsh zsh; do PATH="$$PATH:$(SHELLS)/bin" $$shell -c 'exit 0' || exit; done

.cache/git/bin/git:
	micromamba create -q -y -p "$(CURDIR)/.cache/git" -c conda-forge 'git>=2.45'

# The tests of reftable and SHA-256 repositories use this git, and skip without it.
git: .cache/git/bin/git

test: $(VENV)/.installed-dev
	PATH="$$PATH:$(SHELLS)/bin" "$(BIN)/pytest" -q -n auto -rs

# ONLY names tests and pytest's flags, as in: make windows ONLY="tests/memory -k parallel"
windows:
	tests/wine/run.sh -q -n auto -rfEs $(ONLY)

.cache/actionlint/bin/actionlint:
	micromamba create -q -y -p "$(CURDIR)/.cache/actionlint" -c conda-forge actionlint

actionlint: .cache/actionlint/bin/actionlint
	$< .github/workflows/*.yml

lint: $(VENV)/.installed-dev
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy" --strict
	"$(BIN)/lint-imports" --no-cache
	"$(BIN)/python" docs/generate.py --check

docs: $(VENV)/.installed-dev
	"$(BIN)/python" docs/generate.py

# ONLY names sections and flags, as in: make bench ONLY="1x hooks --cpu"
bench: $(VENV)/.installed
	@"$(BIN)/python" benchmarks/speed.py $(ONLY)

# ONLY narrows the cases, as in: make conformance ONLY="claude or codex"
conformance: $(VENV)/.installed-dev
	"$(BIN)/pytest" -q -n auto -rs -m conformance -k "$(ONLY)" tests/conformance
