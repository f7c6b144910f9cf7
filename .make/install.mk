# `make install`, `uninstall`, `dist` and `deb`.

VERSION := $(shell sed -n 's/.*define SPLOOSH_VERSION "\(.*\)"/\1/p' src/base/version.h)
MAINTAINER ?= Sploosh maintainers <maintainers@users.noreply.sploosh.example>
ZSH_COMPLETIONS ?= share/zsh/site-functions
DISTRIBUTED := Makefile README.md CHANGELOG.md .ci .clang-format .clang-tidy .gitignore .make docs scenes src tests

ROOT = $(DESTDIR)$(PREFIX)
MAN_PAGE := share/man/man1/sploosh.1
BASH_SCRIPT := share/bash-completion/completions/sploosh
ZSH_SCRIPT := $(ZSH_COMPLETIONS)/_sploosh
FISH_SCRIPT := share/fish/vendor_completions.d/sploosh.fish
SCHEMA := share/sploosh/sploosh.schema.json
PRINTED := $(MAN_PAGE) $(BASH_SCRIPT) $(ZSH_SCRIPT) $(FISH_SCRIPT) $(SCHEMA)
MANUAL := README.md CHANGELOG.md $(wildcard docs/*.md docs/gallery/*)
INSTALLED := bin/sploosh $(PRINTED) $(MANUAL:%=share/doc/sploosh/%)
under_root = $(foreach path,$(1),'$(ROOT)/$(path)')

.PHONY: uninstall dist deb

# Part of `all`, so that `sudo make install` after `make` leaves nothing of root's in the build folder.
all: $(BUILD)/describe
$(BUILD)/describe: $(BUILD)/src/describe/main.o $(BUILD)/libsploosh.a
	@$(LINK) $^ $(LIBRARIES) -o $@

install: all
	@umask 022 && mkdir -p $(call under_root,$(sort $(dir $(INSTALLED))))
	install -m 755 $(BUILD)/sploosh '$(ROOT)/bin/sploosh'
	$(BUILD)/describe man >'$(ROOT)/$(MAN_PAGE)'
	$(BUILD)/describe bash >'$(ROOT)/$(BASH_SCRIPT)'
	$(BUILD)/describe zsh >'$(ROOT)/$(ZSH_SCRIPT)'
	$(BUILD)/describe fish >'$(ROOT)/$(FISH_SCRIPT)'
	$(BUILD)/sploosh schema >'$(ROOT)/$(SCHEMA)'
	@chmod 644 $(call under_root,$(PRINTED))
	@for page in $(MANUAL); do install -m 644 $$page '$(ROOT)/share/doc/sploosh/'$$page || exit; done

uninstall:
	@rm -f $(call under_root,$(INSTALLED))
	@rmdir $(call under_root,share/sploosh $(addprefix share/doc/sploosh/,docs/gallery docs/ /)) 2>/dev/null || true

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/sploosh-$(VERSION).tar.gz --transform 's,^,sploosh-$(VERSION)/,S' --sort name \
		--owner 0 --group 0 --numeric-owner --exclude node_modules --exclude __pycache__ $(DISTRIBUTED)

deb: all
	@rm -rf $(BUILD)/deb
	@$(MAKE) -s install DESTDIR=$(BUILD)/deb/debian/sploosh PREFIX=/usr ZSH_COMPLETIONS=share/zsh/vendor-completions
	@.make/deb.sh $(BUILD)/deb $(VERSION) '$(MAINTAINER)' \
		$(foreach package,$(DECODERS),$(call package_folder,$(package))/lib$(patsubst lib%,%,$(package:-4=)).so)
