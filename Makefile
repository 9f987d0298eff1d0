# make [MODE=release|debug|asan|tsan] [TARGETS='simd_compare_test ...']

MODE ?= release
VENV ?= .venv
BUILD := $(if $(filter release,$(MODE)),build,build/$(MODE))
PYTHON := $(abspath $(VENV))/bin/python

.PHONY: all clean

all: $(BUILD)/build.ninja
	ninja -C $(BUILD) $(TARGETS)

$(BUILD)/build.ninja:
	cmake -S . -B $(BUILD) -G Ninja -DVONK_MODE=$(MODE) -DVONK_PYTHON=$(PYTHON)

clean:
	rm -rf build
