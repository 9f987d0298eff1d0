# make                   build/vonk; MODE=debug, asan or tsan builds in build/MODE instead
# make demo              a PySpark job on a little generated data
# make test              the C and Python tests, in any MODE
# make test-sanitizers   the tests under ASan and UBSan, and those of threads under TSan
# make lint, format      check, or mend, the sources
# make bench             the benchmark; ARGS='run --scale 10' (see docs/performance.md)
#
# Each installs the system packages and the pinned Python packages that it lacks.
# Set VENV or BENCH_VENV to use a Python environment of your own, which is then left as it is.

MODE ?= release
ARGS ?= run
BUILD := $(if $(filter release,$(MODE)),build,build/$(MODE))
BIN := $(abspath $(or $(VENV),.venv))/bin
BENCH_BIN := $(abspath $(or $(BENCH_VENV),.venv-bench))/bin
JOBS := $(shell nproc)
DEMO_DATA := .cache/demo

C_FILES = $(shell find $(wildcard src include tests examples) -name '*.[ch]' -o -name '*.cc' \
	-o -name '*.cpp')
SHELL_FILES = .ci/run $(wildcard .ci/*.sh scripts/*.sh)

export VONK_BINARY := $(abspath $(BUILD))/vonk
export UBSAN_OPTIONS ?= print_stacktrace=1

.PHONY: all demo test test-c test-python test-sanitizers bench format clean
.PHONY: lint lint-format lint-python lint-shell lint-folders lint-tidy lint-arm64
.PHONY: build-tools lint-tools bench-tools
.NOTPARALLEL:

all: $(BUILD)/build.ninja
	ninja -C $(BUILD) $(TARGETS)

$(BUILD)/build.ninja: | build-tools
	cmake -S . -B $(BUILD) -G Ninja -DVONK_MODE=$(MODE) -DVONK_PYTHON=$(BIN)/python

demo: all
	$(BIN)/tpchgen-cli parquet --quiet --overwrite --scale-factor 1 --output-dir $(DEMO_DATA) \
		--tables nation,customer,orders,lineitem
	$(BIN)/python -m scripts.with_server $(BIN)/python examples/revenue_by_nation.py $(DEMO_DATA)

test: test-c test-python

test-c: $(BUILD)/build.ninja
	ninja -C $(BUILD) c_tests
	ctest --test-dir $(BUILD) --parallel $(JOBS) --timeout 600 --no-tests=error --output-on-failure

test-python: all
	$(BIN)/python -m pytest

test-sanitizers:
	$(MAKE) test MODE=asan
	$(MAKE) test-c MODE=tsan

bench: all bench-tools
	$(BENCH_BIN)/python -m bench $(ARGS)

lint: lint-format lint-python lint-shell lint-folders lint-tidy lint-arm64

lint-format: lint-tools
	@$(BIN)/clang-format --dry-run --Werror $(C_FILES)
	$(BIN)/ruff format --check

lint-python: lint-tools
	$(BIN)/ruff check
	$(BIN)/mypy

lint-shell: lint-tools
	shellcheck $(SHELL_FILES)

lint-folders: lint-tools
	$(BIN)/python scripts/check_folder_order.py src

# These two read the build's options and its generated headers.
lint-tidy: lint-tools all
	find src -name '*.c' | xargs -P $(JOBS) -n 8 $(BIN)/clang-tidy --quiet -p $(BUILD)

lint-arm64: lint-tools all
	$(BIN)/python scripts/check_arm64.py $(BUILD)

format: lint-tools
	@$(BIN)/clang-format -i $(C_FILES)
	$(BIN)/ruff check --select I --fix
	$(BIN)/ruff format

clean:
	rm -rf build

build-tools:
	@scripts/install_packages.sh requirements/apt-build.txt
	@$(if $(VENV),,scripts/install_python.sh .venv requirements/python-build.txt)

lint-tools: build-tools
	@scripts/install_packages.sh requirements/apt-lint.txt
	@$(if $(VENV),,scripts/install_python.sh .venv requirements/python-lint.txt)

bench-tools: build-tools
	@scripts/install_packages.sh requirements/apt-bench.txt
	@$(if $(BENCH_VENV),,scripts/install_python.sh .venv-bench requirements/python-bench.txt)
