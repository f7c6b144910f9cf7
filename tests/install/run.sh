#!/bin/sh
# Installs from the tarball, from a clone and from the Debian package, and uses each far from its sources.
# `.make/setup.sh deb install` installs what it needs.
set -eu
cd "$(dirname "$0")/../.."
tree=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() { echo "install: $*" >&2 && exit 1; }
quiet_make() { make -s "$@" >/dev/null; }

# reuse_objects FOLDER    Its sources must equal the working tree's, whose objects then spare it most compiling.
reuse_objects() {
    for part in Makefile .make docs scenes src; do diff -r "$tree/$part" "$1/$part"; done
    find "$1" -exec touch -t 200001010000 {} +
    mkdir -p "$1/build"
    cp -pR "$tree/build/flags" "$tree/build/src" "$1/build"
}

quiet_make

# The working tree is committed to a repository of its own, so that changes not yet committed are tried too.
origin() { git --git-dir="$work/origin.git" --work-tree=. -c user.name=test -c user.email=test@example.invalid "$@"; }
git init -q --bare "$work/origin.git"
origin add -A
origin commit -q --no-gpg-sign -m "The working tree"
git clone -q "file://$work/origin.git" "$work/clone"
cd "$work"

quiet_make -C clone dist
mkdir tarball
tar -xzf clone/build/sploosh-*.tar.gz -C tarball --strip-components 1
diff -r clone/tests tarball/tests
reuse_objects tarball
quiet_make -C tarball install PREFIX="$work/from tarball"
quiet_make -C tarball deb
dpkg-deb --extract tarball/build/sploosh_*.deb from-deb
dpkg-deb --field tarball/build/sploosh_*.deb Depends | grep -q 'libcjson.*libpng.*libjpeg.*libwebp.*libtiff.*libopenexr.*libstb' || fail "Depends lacks a library"

reuse_objects clone
quiet_make -C clone install DESTDIR="$work/from-clone"

quiet_make -C clone install PREFIX="$work/undone"
quiet_make -C clone uninstall PREFIX="$work/undone"
[ -z "$(find undone -name '*sploosh*')" ] || fail "make uninstall leaves files behind"
rm -rf clone tarball origin.git

for prefix in "$work/from tarball" "$work/from-clone/usr/local" "$work/from-deb/usr"; do
    cd "$(mktemp -d "$work/far.XXXXXX")"
    "$prefix/bin/sploosh" init rock | "$prefix/bin/sploosh" render - --frames 0:2 --quiet
    [ "$(find out -name 'frame_*.png' | wc -l)" -eq 3 ] || fail "no frames from $prefix"
    "$prefix/bin/sploosh" schema | cmp - "$prefix/share/sploosh/sploosh.schema.json"
done

"$tree/tests/install/described.sh" "$work/from tarball"
echo "install: the tarball, the clone and the package work"
