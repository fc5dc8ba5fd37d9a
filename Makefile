PYTHON ?= python3
VENV ?= .venv
PORT ?= 8000
BIN = $(VENV)/bin

# Each site has its own settings, so its tests need their own run.
PLUGIN_TESTS = $(BIN)/pytest
BLOG_TESTS = $(BIN)/pytest --ds=tests.blog.settings tests/blog
INTEGRATION_TESTS = $(BIN)/pytest --ds=tests.integrations.settings --no-migrations tests/integrations

.PHONY: demo test test-services test-browser test-model test-packaging lint messages bench

demo: $(VENV)/.has-blog
	@$(BIN)/python manage.py demo --port "$(PORT)" --posts "$$POSTS"

test: $(VENV)/.has-dev
	$(PLUGIN_TESTS) --numprocesses auto --maxprocesses 4
	$(BLOG_TESTS)
	$(INTEGRATION_TESTS)

test-services: $(VENV)/.has-dev $(VENV)/.has-services
	$(BIN)/python -m tests.services sh -c '$(PLUGIN_TESTS) -m services && \
		$(BLOG_TESTS) -m services && TEST_DATABASE=mysql $(PLUGIN_TESTS) tests/django'

test-browser: $(VENV)/.has-dev
	$(PLUGIN_TESTS) -m browser
	$(BLOG_TESTS) -m browser

test-model: $(VENV)/.has-dev $(VENV)/.has-bert
	$(PLUGIN_TESTS) -m model

test-packaging: $(VENV)/.has-dev
	$(PLUGIN_TESTS) -m packaging

lint: $(VENV)/.has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Needs GNU gettext. Run it, translate what is new in the .po files, and run it again.
messages: $(VENV)/.has-dev
	for app in summarizer_plugin/django django_app/blog; do (cd $$app && \
		"$(abspath $(BIN))/django-admin" makemessages -l zh_Hans --no-location --no-obsolete --no-wrap && \
		"$(abspath $(BIN))/django-admin" compilemessages) || exit 1; done

bench: $(VENV)/.has-dev $(VENV)/.has-bench
	@test -d "$$CORPORA" || { echo "Name a folder of JSONL corpora: make bench CORPORA=DIR" >&2; exit 2; }
	$(BIN)/python -m benchmarks.engine "$$CORPORA"
	$(BIN)/python -m benchmarks.methods "$$CORPORA"
	$(BIN)/python -m benchmarks.search "$$CORPORA"
	$(BIN)/python -m benchmarks.site "$$CORPORA"

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.13 ...")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	@touch $@
