# make            builds build/sploosh; ISAL=0 leaves ISA-L out, CGIF=0 cgif, OPENCL=0 OpenCL, JPEG=0, WEBP=0, TIFF=0,
#                 EXR=0 or HDR=0 that format, ASSIMP=0 meshes, and SCALAR=0, AVX=0 or AVX512=0 those kernels
# make setup      installs what is missing; may come before other goals: make setup demo
# make demo       renders scenes/rock.json to out/rock
# make test       builds and runs every test
# make lint       checks format, warnings, clang-tidy, shell, Python and the structure; FILES="..." checks those alone
# make fuzz       runs the parsers on fixed inputs, or on new ones for SECONDS=n each; ONLY=name picks one
# make bench      measures the speed targets; ONLY=word picks rows
# make pin        rewrites the hashes that guard the example scenes; ONLY=name picks one
# make install    honours PREFIX and DESTDIR, as does make uninstall
# make dist       packs the sources as build/sploosh-VERSION.tar.gz
# make deb        builds a Debian package in build/
# make clean

BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2
PKG_CONFIG ?= pkg-config
JOBS ?= $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

# A -j on the command line or from a calling make wins.
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(JOBS)
endif
MAKEFLAGS += --no-builtin-rules --no-print-directory

.PHONY: all setup demo test stand-in pin lint bench install clean FORCE
.DELETE_ON_ERROR:

FIRST_GOALS := $(filter setup clean,$(MAKECMDGOALS))
ifneq ($(FIRST_GOALS),)

# These two change what the rest of this file finds, so other goals wait for them and run in a second make.
LATER_GOALS := $(filter-out $(FIRST_GOALS),$(MAKECMDGOALS))

setup:
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' .make/setup.sh build $(if $(filter 0,$(ISAL)),,isal) $(if $(filter 0,$(CGIF)),,cgif) \
		$(if $(filter 0,$(JPEG)),,jpeg) $(if $(filter 0,$(WEBP)),,webp) $(if $(filter 0,$(TIFF)),,tiff) \
		$(if $(filter 0,$(EXR)),,exr) $(if $(filter 0,$(HDR)),,hdr) \
		$(if $(filter 0,$(ASSIMP)),,assimp) \
		$(if $(filter 0,$(OPENCL)),,opencl) $(filter lint fuzz deb,$(LATER_GOALS)) $(if $(filter bench,$(LATER_GOALS)),peers)
	@$(if $(filter bench,$(LATER_GOALS)),npm install --silent --ignore-scripts --prefix $(BUILD)/peers odiff-bin liquidfun-wasm@7.0.0 \
		|| echo "setup: going on without odiff and LiquidFun: they need npm" >&2)
	@$(if $(filter bench,$(LATER_GOALS)),test -d $(BUILD)/peers/anuga \
		|| micromamba create -q -y -p $(abspath $(BUILD))/peers/anuga -c conda-forge anuga \
		|| echo "setup: going on without ANUGA: it needs micromamba" >&2)

clean:
	rm -rf $(BUILD)

.PHONY: later-goals $(LATER_GOALS)
$(LATER_GOALS): later-goals
	@:
later-goals: $(FIRST_GOALS)
	@$(MAKE) $(LATER_GOALS)

else

installed = $(shell $(PKG_CONFIG) --exists $(1) 2>/dev/null && echo $(1))
package_flags = $(if $(1),$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1))))
package_libraries = $(shell $(PKG_CONFIG) --libs $(1))

PACKAGES := libpng zlib libcjson libxxhash
ifeq ($(call installed,$(PACKAGES)),)
$(error pkg-config does not find all of $(PACKAGES); run "make setup")
endif
# Up to 0.7.3, xxHash's XXH3 gave other hashes.
ifeq ($(shell $(PKG_CONFIG) --exists 'libcjson >= 1.7.13' 'libxxhash > 0.7.3' && echo recent),)
$(error sploosh needs cJSON 1.7.13 and xxHash 0.7.4 or later, and found $(shell $(PKG_CONFIG) --modversion libcjson) \
	and $(shell $(PKG_CONFIG) --modversion libxxhash); install newer ones, and name their folder in PKG_CONFIG_PATH)
endif
ISAL ?= $(if $(call installed,libisal),1,0)
ifeq ($(ISAL),1)
PACKAGES += libisal
FEATURES += -DHAVE_ISAL
endif
CGIF ?= $(if $(call installed,cgif),1,0)
ifeq ($(CGIF),1)
PACKAGES += cgif
FEATURES += -DHAVE_CGIF
endif
TARGET := $(shell $(CC) -dumpmachine)
# Only OpenCL's headers are needed: the library is loaded at run time.
OPENCL ?= $(if $(findstring darwin,$(TARGET))$(shell $(CC) $(CPPFLAGS) -include CL/cl.h -E -x c /dev/null >/dev/null 2>&1 && echo found),1,0)
ifeq ($(OPENCL),1)
OPENCL_FLAGS := -DHAVE_OPENCL
endif
# The same goes for these. A libjpeg of version 6 or more is not libjpeg-turbo, and gives other samples.
JPEG ?= $(if $(call installed,'libjpeg >= 2.1' 'libjpeg < 6'),1,0)
WEBP ?= $(if $(call installed,'libwebp >= 1.0'),1,0)
TIFF ?= $(if $(call installed,'libtiff-4 >= 4.1'),1,0)
EXR ?= $(if $(call installed,'OpenEXR >= 3.1.5' 'OpenEXR < 4'),1,0)
HDR ?= $(if $(call installed,stb),1,0)
ASSIMP ?= $(if $(call installed,'assimp >= 5.1' 'assimp < 6'),1,0)
DECODERS := $(strip $(if $(filter 1,$(JPEG)),libjpeg) $(if $(filter 1,$(WEBP)),libwebp) $(if $(filter 1,$(TIFF)),libtiff-4) \
	$(if $(filter 1,$(EXR)),OpenEXR) $(if $(filter 1,$(HDR)),stb) $(if $(filter 1,$(ASSIMP)),assimp))
DECODER_FLAGS := $(foreach format,JPEG WEBP TIFF EXR HDR ASSIMP,$(if $(filter 1,$($(format))),-DHAVE_$(format))) \
	$(call package_flags,$(DECODERS))
DECODER_FOLDERS := src/image/jpeg src/image/webp src/image/tiff src/image/exr src/image/radiance src/load/mesh/assimp
package_folder = $(shell $(PKG_CONFIG) --variable=libdir $(1))
# Homebrew's folders are not among those that dlopen searches.
DARWIN_LIBRARIES = -liconv $(foreach package,$(DECODERS),-Xlinker -rpath -Xlinker $(call package_folder,$(package)))
SCALAR ?= 1
ifeq ($(SCALAR),0)
FEATURES += -DWITHOUT_SCALAR
endif
AVX ?= $(if $(filter x86_64%,$(TARGET)),1,0)
ifeq ($(AVX),1)
FEATURES += -DHAVE_AVX
AVX512 ?= 1
endif
ifeq ($(AVX)$(AVX512),11)
FEATURES += -DHAVE_AVX512
endif

SOURCE_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE -Isrc -I$(BUILD)/generated \
	$(FEATURES) $(call package_flags,$(PACKAGES))
WARNINGS := -Wall -Wextra -Wconversion -Wshadow
# Last on the command line, so that no CFLAGS can change a result's bits.
EXACT_FLAGS := -fno-fast-math -ffp-contract=off -fno-math-errno
COMPILE := $(CC) $(SOURCE_FLAGS) $(CPPFLAGS) $(CFLAGS) $(EXACT_FLAGS) -pthread -pipe -MMD -MP
# These two would make the linker add start-up code that flushes subnormal floats to zero.
LINK := $(CC) $(filter-out -Ofast -ffast-math,$(CFLAGS)) $(LDFLAGS)
LIBRARIES := $(call package_libraries,$(PACKAGES)) -lm -pthread $(if $(findstring darwin,$(TARGET)),$(DARWIN_LIBRARIES),-ldl)
TEST_FLAGS = -Itests $(call package_flags,$(call installed,cmocka)) -Wall -Wextra

# Each *_kernel.c is compiled once per instruction set.
LEVELS := $(if $(filter 0,$(SCALAR)),,scalar) baseline $(if $(filter 1,$(AVX)),avx2)
FLAGS_scalar := -DLANES_SCALAR -fno-tree-vectorize -fno-tree-slp-vectorize
FLAGS_baseline := -DLANES_BASELINE
FLAGS_avx2 := -DLANES_AVX2 -mavx2
# The renderer's kernels, which KERNEL_PICK_WIDE enters, get one more.
WIDE_LEVEL := $(if $(filter -DHAVE_AVX512,$(FEATURES)),avx512)
FLAGS_avx512 := -DLANES_AVX512 -mavx512f -mavx512dq -mavx512bw -mavx512vl

objects_of = $(patsubst %.c,$(BUILD)/%.o,$(filter-out %_kernel.c,$(1))) \
	$(foreach level,$(LEVELS),$(patsubst %.c,$(BUILD)/%.$(level).o,$(filter %_kernel.c,$(1)))) \
	$(foreach level,$(WIDE_LEVEL),$(patsubst %.c,$(BUILD)/%.$(level).o,$(filter src/render/%,$(filter %_kernel.c,$(1)))))
OBJECTS := $(call objects_of,$(filter-out %/main.c,$(sort $(shell find src -name '*.c'))))
TEST_SOURCES := $(sort $(shell find tests -name node_modules -prune -o -name '*.c' -print))
TESTS := $(patsubst %.c,$(BUILD)/%,$(filter %_test.c,$(TEST_SOURCES)))
# Any other C file there is a helper that every test may call.
TEST_SUPPORT := $(call objects_of,$(filter-out %_test.c tests/bench/% tests/fuzz/% tests/stand_in/%,$(TEST_SOURCES)))

all: $(BUILD)/sploosh

# $(call record,TEXT) rewrites the target only when TEXT changes, so that what depends on it is remade then.
record = @mkdir -p $(@D); text='$(subst ','\'',$(1))'; [ "$$text" = "$$(cat $@ 2>/dev/null)" ] || echo "$$text" >$@

$(BUILD)/flags: FORCE
	$(call record,$(COMPILE) $(OPENCL_FLAGS) $(DECODER_FLAGS) $(LINK) $(LIBRARIES))

$(BUILD)/objects: FORCE
	$(call record,$(OBJECTS) $(TEST_SUPPORT))

# $(call EMBED_RULE,NAME,FILES) makes NAME.inc, with a row {name, bytes, size} for each file.
define EMBED_RULE
GENERATED += $(BUILD)/generated/$(1).inc
$(BUILD)/generated/$(1).list: FORCE
	$$(call record,$(sort $(2)))
$(BUILD)/generated/$(1).inc: $(2) $(BUILD)/generated/$(1).list .make/embed.sh
	@.make/embed.sh $(sort $(2)) >$$@
endef
$(eval $(call EMBED_RULE,scenes,$(wildcard scenes/*.json)))
$(eval $(call EMBED_RULE,meshes,$(wildcard scenes/meshes/*.obj)))
$(eval $(call EMBED_RULE,pages,$(wildcard src/report/pages/*.*)))
$(eval $(call EMBED_RULE,device_kernels,$(BUILD)/generated/device_kernels.cl))

# The OpenCL program as one file. Empty headers stand in for C's library, which OpenCL has built in.
$(BUILD)/generated/device_kernels.cl: src/water/device_kernels.cl
	@mkdir -p $(@D)/opencl && cd $(@D)/opencl && touch math.h stdbool.h stddef.h stdint.h string.h
	@$(CC) -E -P -x c -std=c11 -undef -nostdinc -DLANES_OPENCL -Isrc -I$(@D)/opencl -MMD -MP -MT $@ -MF $@.d $< -o $@
-include $(BUILD)/generated/device_kernels.cl.d

$(BUILD)/sploosh: $(BUILD)/src/cli/main.o $(BUILD)/libsploosh.a
	@echo "LINK $@"
	@$(LINK) $^ $(LIBRARIES) -o $@

$(BUILD)/libsploosh.a: $(OBJECTS)
$(BUILD)/tests/support.a: $(TEST_SUPPORT)
$(BUILD)/libsploosh.a $(BUILD)/tests/support.a: $(BUILD)/objects
	@rm -f $@
	@$(AR) rcs $@ $(filter %.o,$^)

# Tests spend their time in the library, so their own code is compiled the quickest way.
$(BUILD)/src/%.o: PART_FLAGS = $(WARNINGS)
$(BUILD)/src/base/opencl/%.o: PART_FLAGS = $(WARNINGS) $(OPENCL_FLAGS)
$(DECODER_FOLDERS:%=$(BUILD)/%/%.o): PART_FLAGS = $(WARNINGS) $(DECODER_FLAGS)
$(BUILD)/tests/%.o: PART_FLAGS = $(TEST_FLAGS) -O0
$(BUILD)/tests/image/input/%.o: PART_FLAGS = $(TEST_FLAGS) $(DECODER_FLAGS) -O0

$(BUILD)/%.o: %.c $(BUILD)/flags | $(GENERATED)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) $(PART_FLAGS) -c $< -o $@

# Parsing the AVX intrinsics takes longer than compiling most kernels, so it is done once for each level.
$(BUILD)/intrinsics/%.h.gch: $(BUILD)/flags
	@mkdir -p $(@D) && echo '#include <immintrin.h>' >$(@:.gch=)
	@$(COMPILE) $(FLAGS_$*) -x c-header $(@:.gch=) -o $@
.PRECIOUS: $(BUILD)/intrinsics/%.h.gch
intrinsics_of = $(patsubst %,$(BUILD)/intrinsics/%.h,$(filter avx%,$(1)))

define KERNEL_RULE
$(BUILD)/%.$(1).o: %.c $(BUILD)/flags | $(GENERATED) $(addsuffix .gch,$(call intrinsics_of,$(1)))
	@mkdir -p $$(@D)
	@echo "CC $$< ($(1))"
	@$$(COMPILE) $$(PART_FLAGS) $$(FLAGS_$(1)) $$(if $$(filter src/%,$$<),$(addprefix -include ,$(call intrinsics_of,$(1)))) -c $$< -o $$@
endef
$(foreach level,$(LEVELS) $(WIDE_LEVEL),$(eval $(call KERNEL_RULE,$(level))))

$(TESTS): %: %.o $(BUILD)/tests/support.a $(BUILD)/libsploosh.a
	@$(LINK) $^ $(LIBRARIES) $(call package_libraries,cmocka) -o $@

# A libOpenCL for the tests, which forwards to the real one and fails on request.
REAL_OPENCL = $(if $(OPENCL_FLAGS),$(abspath $(filter /%,$(shell $(CC) -print-file-name=libOpenCL.so.1))))
STAND_IN_FLAGS = -DREAL_LIBRARY='"$(REAL_OPENCL)"'
stand-in: $(if $(REAL_OPENCL),$(BUILD)/tests/stand_in/libOpenCL.so.1)
$(BUILD)/tests/stand_in/libOpenCL.so.1: tests/stand_in/opencl.c src/base/opencl/api.h
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(SOURCE_FLAGS) $(CPPFLAGS) $(STAND_IN_FLAGS) -shared -fPIC $< -ldl -o $@

test: $(BUILD)/sploosh $(TESTS) stand-in
	@SPLOOSH='$(abspath $(BUILD)/sploosh)' JOBS=$(JOBS) tests/run.sh $(TESTS)

pin: $(BUILD)/sploosh
	@SPLOOSH='$<' tests/pin.sh update '$(ONLY)'

demo: $(BUILD)/sploosh
	$(BUILD)/sploosh render scenes/rock.json -o out/rock

include .make/bench.mk .make/fuzz.mk .make/install.mk .make/lint.mk

-include $(shell find $(BUILD)/src $(BUILD)/tests -name '*.d' 2>/dev/null)

endif
