# `make lint`: a target a folder, so that they run in parallel and clang-tidy starts seldom.

ifndef FILES
FILES := $(shell find src tests .make .ci -name node_modules -prune -o \
	\( -name '*.[ch]' -o -name '*.sh' -o -name '*.py' -o -path .ci/run \) -print 2>/dev/null)
lint: lint-structure lint-opencl
endif
LINT_C := $(filter %.c %.h,$(FILES))
LINT_SHELL := $(filter %.sh .ci/run,$(FILES))
LINT_PYTHON := $(filter %.py,$(FILES))
UNBUILDABLE := $(patsubst %,$(BASELINE_FOLDER)/%_baseline.c,$(filter-out $(BUILDABLE_BASELINES),$(BASELINES))) \
	$(if $(OPENCL_FLAGS),,tests/stand_in/opencl.c)
LINT_SOURCES := $(filter-out $(UNBUILDABLE),$(filter %.c,$(FILES)))
LINT_UNITS := $(patsubst %,lint/%sources,$(sort $(dir $(LINT_SOURCES))))
sources_in = $(foreach file,$(LINT_SOURCES),$(if $(filter $(1),$(dir $(file))),$(file)))

# The analyser's default of 225,000 nodes a function takes several times as long.
TIDY_FLAGS := -Xclang -analyzer-config -Xclang max-nodes=20000

.PHONY: lint-structure lint-opencl lint-format lint-shell lint-python $(LINT_UNITS)
lint: lint-format lint-shell lint-python $(LINT_UNITS)

lint-structure: $(OBJECTS)
	@CC='$(CC)' tests/structure/run.sh
	@.make/structure.sh $^

lint-opencl: $(BUILD)/generated/device_kernels.cl
	@clang -x cl -cl-std=CL1.2 -Xclang -finclude-default-header -fsyntax-only -Wall -Wno-unused-function -Werror $<

lint-format:
	@$(if $(LINT_C),clang-format --dry-run --Werror $(LINT_C))

lint-shell:
	@$(if $(LINT_SHELL),shellcheck $(LINT_SHELL))

lint-python:
	@$(if $(LINT_PYTHON),flake8 --max-line-length 110 $(LINT_PYTHON))

lint/src/%: PART_FLAGS = $(WARNINGS)
lint/src/base/opencl/%: PART_FLAGS = $(WARNINGS) $(OPENCL_FLAGS)
$(DECODER_FOLDERS:%=lint/%/%): PART_FLAGS = $(WARNINGS) $(DECODER_FLAGS)
lint/tests/image/input/%: PART_FLAGS = $(TEST_FLAGS) $(DECODER_FLAGS)
lint/tests/%: PART_FLAGS = $(TEST_FLAGS)
lint/tests/stand_in/%: PART_FLAGS = $(TEST_FLAGS) $(STAND_IN_FLAGS)
lint/$(BASELINE_FOLDER)/sources: PART_FLAGS = $(TEST_FLAGS) $(call package_flags,$(call installed,cairo))

$(LINT_UNITS): lint/%sources: | $(GENERATED)
	@echo "LINT $*"
	@$(CC) $(SOURCE_FLAGS) $(PART_FLAGS) -Werror -fsyntax-only $(call sources_in,$*)
	@clang-tidy --quiet $(call sources_in,$*) -- $(SOURCE_FLAGS) $(PART_FLAGS) $(TIDY_FLAGS) -fno-caret-diagnostics
