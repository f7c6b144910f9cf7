# `make bench`: the driver, and each baseline whose library is installed.

PACKAGES_cairo := cairo
PACKAGES_gl := osmesa libpng
PACKAGES_libpng := libpng
BASELINE_FOLDER := tests/bench/baselines
BASELINES := $(patsubst $(BASELINE_FOLDER)/%_baseline.c,%,$(wildcard $(BASELINE_FOLDER)/*_baseline.c))
BASELINE_SUPPORT := $(filter-out %_baseline.c,$(wildcard $(BASELINE_FOLDER)/*.[ch]))
BUILDABLE_BASELINES := $(foreach name,$(BASELINES),$(if $(call installed,$(PACKAGES_$(name))),$(name)))

$(BUILD)/bench/%_baseline: $(BASELINE_FOLDER)/%_baseline.c $(BASELINE_SUPPORT)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) -O3 -Itests $(call package_flags,$(PACKAGES_$*)) $(filter %.c,$^) \
		$(call package_libraries,$(PACKAGES_$*)) -lm -o $@

$(BUILD)/bench/bench: $(call objects_of,$(wildcard tests/bench/*.c)) $(BUILD)/libsploosh.a
	@mkdir -p $(@D)
	@$(LINK) $^ $(LIBRARIES) -o $@

# ANUGA counts as installed where this Python can find it.
ANUGA_PYTHON ?= $(firstword $(wildcard $(BUILD)/peers/anuga/bin/python) python3)
$(BUILD)/bench/anuga_baseline: FORCE
	@mkdir -p $(@D) && rm -f $@
	@if '$(ANUGA_PYTHON)' -c 'import anuga' >/dev/null 2>&1; then \
		echo 'OMP_NUM_THREADS=1 exec "$(ANUGA_PYTHON)" $(BASELINE_FOLDER)/anuga_baseline.py "$$@"' >$@ && chmod +x $@; fi

# LiquidFun counts as installed where Node.js can find it.
LIQUIDFUN_NODE := NODE_PATH="$(abspath $(BUILD))/peers/node_modules" node
$(BUILD)/bench/liquidfun_baseline: FORCE
	@mkdir -p $(@D) && rm -f $@
	@if $(LIQUIDFUN_NODE) -e 'require.resolve("liquidfun-wasm")' >/dev/null 2>&1; then \
		echo '$(LIQUIDFUN_NODE) $(BASELINE_FOLDER)/liquidfun_baseline.js "$$@"' >$@ && chmod +x $@; fi

# Release 0.1.1, from git's history. A tarball has none, and then times the examples alone.
RELEASE_COMMIT := d542f23
RELEASE := $(BUILD)/peers/release
$(BUILD)/bench/sploosh-0.1.1:
	@mkdir -p $(@D) $(RELEASE)
	@if git cat-file -e $(RELEASE_COMMIT) 2>/dev/null; then \
		git archive $(RELEASE_COMMIT) | tar -x -C $(RELEASE) && $(MAKE) -C $(RELEASE) BUILD=build >/dev/null \
		&& cp $(RELEASE)/build/sploosh $@; fi

# The two frames that the diff rows compare.
$(BUILD)/bench/frames/manifest.json: $(BUILD)/sploosh
	@$< render tests/bench/side_300.json --quiet --size 1920x1080 --frames 30,31 -o $(@D)

bench: export RELEASED_SCENES := $(abspath $(RELEASE)/scenes)
bench: export FRAMES := $(abspath $(BUILD)/bench/frames)
# The native program, not its Node wrapper.
bench: export PATH := $(abspath $(dir $(firstword $(wildcard $(BUILD)/peers/node_modules/@odiff/*/odiff) $(BUILD)/))):$(PATH)
bench: $(BUILD)/bench/frames/manifest.json $(BUILD)/bench/anuga_baseline $(BUILD)/bench/liquidfun_baseline
bench: $(BUILD)/sploosh $(BUILD)/bench/sploosh-0.1.1 $(BUILD)/bench/bench $(BUILDABLE_BASELINES:%=$(BUILD)/bench/%_baseline)
	@PATH="$(abspath $(BUILD)):$(abspath $(BUILD)/bench):$$PATH" $(BUILD)/bench/bench '$(ONLY)'
