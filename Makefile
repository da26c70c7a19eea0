PYTHON ?= python3
VENV := $(CURDIR)/.venv
PIP := $(VENV)/bin/python -m pip install -qq --disable-pip-version-check
export PATH := $(VENV)/bin:$(PATH)
export CHECKPOINT_DISABLE := 1
export DISABLE_VERSION_CHECK := 1

.PHONY: synth test lint snapshots bench

# Synth needs no Terraform: the CLI only asks for its version. CI=1 turns the spinner off.
synth: $(VENV)/.synth-tools
	@CI=1 TERRAFORM_BINARY_NAME=true $(VENV)/bin/cdktf synth

# Most slow tests wait for Terraform, so more workers than cores pay off.
test: lint
	$(VENV)/bin/pytest -m "" -n 5 --dist loadgroup

lint: $(VENV)/.test-tools
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy

snapshots: $(VENV)/.test-tools
	$(VENV)/bin/pytest tests/test_snapshots.py --snapshot-update

bench: $(VENV)/.synth-tools
	CI=1 TERRAFORM_BINARY_NAME=true $(VENV)/bin/python -m tools.bench

$(VENV)/.synth-tools: pyproject.toml requirements.txt tools/toolchain.py
	@echo "Setting up Python packages, Node and the CDKTF CLI in .venv"
	@$(PYTHON) -m venv $(VENV)
	@$(PIP) --editable '.[toolchain]'
	@$(VENV)/bin/python -c "import hcl2; hcl2.loads('')" # builds and stores its parser
	@$(VENV)/bin/python tools/toolchain.py synth
	@touch $@

$(VENV)/.test-tools: $(VENV)/.synth-tools
	@echo "Setting up the test toolchain in .venv"
	@$(PIP) --editable '.[test]'
	@$(VENV)/bin/python tools/toolchain.py test
	@touch $@
