# `make bench`: the driver, and each baseline whose library is installed.

PACKAGES_cairo := cairo
PACKAGES_gl := osmesa libpng
PACKAGES_libpng := libpng
BASELINES := cairo gl libpng
BUILDABLE_BASELINES := $(foreach name,$(BASELINES),$(if $(call installed,$(PACKAGES_$(name))),$(name)))

$(BUILD)/bench/%_baseline: tests/bench/%_baseline.c tests/bench/classic.c tests/bench/classic.h
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) -O3 -Itests $(call package_flags,$(PACKAGES_$*)) $(filter %.c,$^) \
		$(call package_libraries,$(PACKAGES_$*)) -lm -o $@

$(BUILD)/bench/bench: $(BUILD)/tests/bench/bench.o $(BUILD)/tests/bench/rows.o $(BUILD)/libsploosh.a
	@mkdir -p $(@D)
	@$(LINK) $^ $(LIBRARIES) -o $@

# The two frames that the diff rows compare.
$(BUILD)/bench/frames/manifest.json: $(BUILD)/sploosh
	@$< render tests/bench/side_300.json --quiet --size 1920x1080 --frames 30,31 -o $(@D)

bench: export FRAMES := $(abspath $(BUILD)/bench/frames)
# The native program, not its Node wrapper.
bench: export PATH := $(abspath $(dir $(firstword $(wildcard $(BUILD)/peers/node_modules/@odiff/*/odiff) $(BUILD)/))):$(PATH)
bench: $(BUILD)/bench/frames/manifest.json
bench: $(BUILD)/sploosh $(BUILD)/bench/bench $(BUILDABLE_BASELINES:%=$(BUILD)/bench/%_baseline)
	@PATH="$(abspath $(BUILD)):$(abspath $(BUILD)/bench):$$PATH" $(BUILD)/bench/bench '$(ONLY)'
