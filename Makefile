BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

PACKAGES := libpng libcjson libxxhash
ISAL ?= $(shell $(PKG_CONFIG) --exists libisal && echo 1)
ifeq ($(ISAL),1)
PACKAGES += libisal
FEATURES += -DHAVE_ISAL
endif

SOURCE_FLAGS = -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -Isrc -I$(BUILD)/generated $(FEATURES) \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES)))
WARNINGS := -Wall -Wextra -Wconversion -Wshadow
# Last on the command line, so that no CFLAGS can change a result's bits.
EXACT_FLAGS := -fno-fast-math -ffp-contract=off -fno-math-errno
COMPILE = $(CC) $(SOURCE_FLAGS) $(CPPFLAGS) $(CFLAGS) $(EXACT_FLAGS) -pthread -MMD -MP
LIBRARIES = $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -lm -pthread

# Each *_kernel.c is compiled once per instruction set.
LEVELS := scalar baseline $(if $(filter x86_64%,$(shell $(CC) -dumpmachine)),avx2)
FLAGS_scalar := -DLANES_SCALAR -fno-tree-vectorize -fno-tree-slp-vectorize
FLAGS_baseline := -DLANES_BASELINE
FLAGS_avx2 := -DLANES_AVX2 -mavx2

SOURCES := $(sort $(shell find src -name '*.c'))
KERNELS := $(filter %_kernel.c,$(SOURCES))
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(KERNELS) src/cli/main.c,$(SOURCES))) \
	$(foreach level,$(LEVELS),$(KERNELS:%.c=$(BUILD)/%.$(level).o))
TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(shell find tests -name '*_test.c')))
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))

.PHONY: all test clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/sploosh

$(BUILD)/sploosh: $(BUILD)/src/cli/main.o $(BUILD)/libsploosh.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

$(BUILD)/libsploosh.a: $(OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/src/%.o: src/%.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) $(WARNINGS) -c $< -o $@

define KERNEL_RULE
$(BUILD)/src/%.$(1).o: src/%.c
	@mkdir -p $$(@D)
	@echo "CC $$< ($(1))"
	@$$(COMPILE) $$(WARNINGS) $$(FLAGS_$(1)) -c $$< -o $$@
endef
$(foreach level,$(LEVELS),$(eval $(call KERNEL_RULE,$(level))))

$(BUILD)/tests/%.o: tests/%.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) -Itests -Wall -Wextra -c $< -o $@

$(BUILD)/tests/support.a: $(TEST_SUPPORT)
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/tests/%_test: $(BUILD)/tests/%_test.o $(BUILD)/tests/support.a $(BUILD)/libsploosh.a
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) $(shell $(PKG_CONFIG) --libs cmocka) -o $@

test: $(BUILD)/sploosh $(TESTS)
	@SPLOOSH=$(abspath $(BUILD)/sploosh) tests/run.sh $(TESTS)

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/src $(BUILD)/tests -name '*.d' 2>/dev/null)
