ENV := $(CURDIR)/.conda
# micromamba and conda are often shell functions; their set-up exports the program's path.
CONDA ?= $(firstword $(shell command -v micromamba || command -v mamba || command -v conda) $(MAMBA_EXE) $(CONDA_EXE))
RUN := PATH="$(ENV)/bin:$$PATH" PYTHONNOUSERSITE=1

.PHONY: workbook lab test quick lint

workbook: .conda/.ready
	$(RUN) mwe run $(ARGS)

lab: .conda/.ready
	$(RUN) jupyter lab notebooks

test: lint
	$(RUN) pytest

quick: lint
	$(RUN) pytest -m "not slow"

lint: .conda/.ready
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy

.conda/.ready: environment.yml pyproject.toml
	@test -n "$(CONDA)" || { \
	  echo "This needs micromamba, mamba or conda, and none was found."; \
	  echo "Install Miniforge (https://conda-forge.org/download/), open a new terminal and try again."; \
	  exit 1; }
	if test -d .conda/conda-meta; then action=update; else action=create; fi; \
	  CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$(CONDA)" env $$action --prefix "$(ENV)" --file environment.yml
	$(RUN) python -m pip install --no-deps --editable .
	touch $@
