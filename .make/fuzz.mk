# `make fuzz`: the libFuzzer targets in tests/fuzz, linked with an instrumented build of the code that they reach.

FUZZ := $(BUILD)/fuzz
FUZZ_CC ?= clang
FUZZ_TARGETS := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_RUNS := $(addprefix fuzz/,$(or $(if $(filter fuzz,$(MAKECMDGOALS)),$(ONLY)),$(FUZZ_TARGETS)))
in_fuzz_build = $(patsubst %.c,$(FUZZ)/%.o,$(1))
FUZZ_ENTRIES := $(call in_fuzz_build,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_SUPPORT := $(call in_fuzz_build,$(filter-out %_fuzz.c,$(wildcard tests/fuzz/*.c)))
FUZZ_WRAPS := --wrap=file_read --wrap=shores_finish

FUZZ_SANITIZERS := -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize-recover=all
# Stack depth varies with the stack's address, so a fixed seed would not repeat.
FUZZ_COMPILE := $(FUZZ_CC) $(SOURCE_FLAGS) $(OPENCL_FLAGS) $(DECODER_FLAGS) -Itests -O1 -gline-tables-only $(FUZZ_SANITIZERS) \
	-fno-sanitize-coverage=stack-depth $(EXACT_FLAGS) -MMD -MP

$(FUZZ)/flags: FORCE
	$(call record,$(FUZZ_COMPILE))

define FUZZ_RULE
$(FUZZ)/%$(1:%=.%).o: %.c $(FUZZ)/flags
	@mkdir -p $$(@D)
	@echo "CC $$< (fuzz)"
	@$$(FUZZ_COMPILE) $$(FLAGS_$(1)) -c $$< -o $$@
endef
$(eval $(call FUZZ_RULE,))
$(foreach level,$(LEVELS),$(eval $(call FUZZ_RULE,$(level))))

# Instrumented code is slow to compile. A trial link against the ordinary objects shows which of them are needed.
# The models' table links the solvers' kernels, but loading a scene never runs them, so they stay ordinary.
$(FUZZ)/needed: $(FUZZ_ENTRIES) $(FUZZ_SUPPORT) $(BUILD)/libsploosh.a
	@rm -f $@.a && $(AR) rcsT $@.a $(OBJECTS)
	@$(LD) -r -t -t -z muldefs $(FUZZ_WRAPS) $(filter %.o,$^) $@.a -o $@.o >$@.log
	@sed -n -e 's,.*/\(src/water/.*_kernel\..*\.o\)$$,$(BUILD)/\1,p;t' -e 's,.*/\(src/.*\.o\)$$,$(FUZZ)/\1,p' $@.log >$@
	@rm $@.a $@.o $@.log

# The second make knows those objects, as FUZZ_NEEDED.
ifndef FUZZ_NEEDED
$(FUZZ)/parsers.a: $(FUZZ)/needed FORCE
	@$(MAKE) -s $@ FUZZ_NEEDED="$$(xargs <$<)"
else
$(FUZZ)/parsers.a: $(FUZZ_NEEDED) $(FUZZ_SUPPORT) $(FUZZ)/needed
	@rm -f $@
	@$(AR) rcs $@ $(filter %.o,$^)
endif

# Before clang 18, ASan now and then fails to start a position-independent program on a recent Linux.
$(FUZZ_TARGETS:%=$(FUZZ)/%_fuzz): $(FUZZ)/%: $(FUZZ)/tests/fuzz/%.o $(FUZZ)/parsers.a
	@$(FUZZ_CC) $(FUZZ_SANITIZERS) -no-pie $(FUZZ_WRAPS:%=-Xlinker %) $^ $(LIBRARIES) -o $@

$(FUZZ)/seeds/words: tests/fuzz/seed.sh $(BUILD)/sploosh
	@$< $(BUILD)/sploosh $(@D)

.PHONY: fuzz $(FUZZ_RUNS)
fuzz: $(FUZZ_RUNS)
$(FUZZ_RUNS): fuzz/%: $(FUZZ)/%_fuzz $(FUZZ)/seeds/words
	@tests/fuzz/run.sh $(FUZZ) $* $(SECONDS)

-include $(shell find $(FUZZ) -name '*.d' 2>/dev/null)
