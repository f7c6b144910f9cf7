#!/bin/sh
# Installs what is missing, with apt, dnf or Homebrew.
# Usage: setup.sh GROUP...    The groups are in the first column below.
set -eu

# group  kind     name          apt             dnf                brew
NEEDS='
make     program  make          make            make               make
build    compiler cc            gcc             gcc                -
build    header   stdio.h       libc6-dev       glibc-devel        -
build    program  pkg-config    pkg-config      pkgconf-pkg-config pkgconf
build    library  libpng        libpng-dev      libpng-devel       libpng
build    library  zlib          zlib1g-dev      zlib-devel         zlib
build    library  libcjson      libcjson-dev    cjson-devel        cjson
build    library  libxxhash     libxxhash-dev   xxhash-devel       xxhash
build    library  cmocka        libcmocka-dev   libcmocka-devel    cmocka
isal     optional libisal       libisal-dev     isa-l-devel        isa-l
cgif     optional cgif          libcgif-dev     libcgif-devel      cgif
jpeg     optional libjpeg       libjpeg-dev     libjpeg-turbo-devel jpeg-turbo
webp     optional libwebp       libwebp-dev     libwebp-devel      webp
tiff     optional libtiff-4     libtiff-dev     libtiff-devel      libtiff
exr      optional OpenEXR       libopenexr-dev  openexr-devel      openexr
hdr      optional stb           libstb-dev      -                  -
assimp   optional assimp        libassimp-dev   assimp-devel       assimp
opencl   optional OpenCL-Headers opencl-c-headers opencl-headers   opencl-headers
pocl     file     /etc/OpenCL/vendors/pocl.icd pocl-opencl-icd pocl -
deb      program  dpkg-shlibdeps dpkg-dev       -                  -
install  program  git           git             git                git
install  program  groff         groff-base      groff-base         groff
install  program  zsh           zsh             zsh                zsh
install  program  fish          fish            fish               fish
video    program  ffmpeg        ffmpeg          ffmpeg-free        ffmpeg
lint     program  clang         clang           clang              -
lint     program  clang-format  clang-format    clang-tools-extra  clang-format
lint     program  clang-tidy    clang-tidy      clang-tools-extra  llvm
lint     program  shellcheck    shellcheck      ShellCheck         shellcheck
lint     program  flake8        flake8          python3-flake8     flake8
lld      program  ld.lld        lld             lld                lld
fuzz     program  clang         clang           clang              -
fuzz     runtime  fuzzer        libclang-rt-dev compiler-rt        -
browser  program  chromium      chromium        chromium           -
browser  program  node          nodejs          nodejs             node
browser  program  npm           npm             npm                node
peers    library  cairo         libcairo2-dev   cairo-devel        cairo
peers    optional osmesa        libosmesa6-dev  pkgconfig(osmesa)  -
cluster  program  parallel      parallel        parallel           parallel
cluster  program  slurmctld     slurmctld       slurm-slurmctld    -
cluster  program  slurmd        slurmd          slurm-slurmd       -
cluster  program  sbatch        slurm-client    slurm              -
cluster  program  munged        munge           munge              -
cluster  program  shellcheck    shellcheck      ShellCheck         shellcheck
cluster  program  ip            iproute2        iproute            -
bits     program  clang         clang           clang              -
bits     runtime  tsan          libclang-rt-dev compiler-rt        -
bits     program  qemu-aarch64  qemu-user       qemu-user          -
bits     program  aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu -    -
bits     file     /usr/aarch64-linux-gnu/include/stdio.h libc6-dev-arm64-cross - -
bits     arm64    libpng        libpng-dev:arm64    -              -
bits     arm64    zlib          zlib1g-dev:arm64    -              -
bits     arm64    libcjson      libcjson-dev:arm64  -              -
bits     arm64    libxxhash     libxxhash-dev:arm64 -              -
'

have() { command -v "$1" >/dev/null 2>&1; }

is_installed() {
    # shellcheck disable=SC2086 # CC may be several words, such as "ccache gcc".
    case $1 in
    compiler) ${CC:-cc} --version ;;
    header) echo "#include <$2>" | ${CC:-cc} -E - ;;
    program) have "$2" ;;
    file) test -f "$2" ;;
    runtime) find "$(clang -print-resource-dir)/lib/" -name "libclang_rt.$2*" | grep . ;;
    arm64) test -f "/usr/lib/aarch64-linux-gnu/pkgconfig/$2.pc" ;;
    *) "${PKG_CONFIG:-pkg-config}" --exists "$2" ;;
    esac >/dev/null 2>&1
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif have sudo; then
        sudo "$@"
    else
        echo "setup: this needs root, and there is no sudo. As root, run: $*" >&2
        return 1
    fi
}

install_packages() {
    case $manager in
    apt-get) as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" ;;
    dnf)
        as_root dnf install -y "$@" && return
        echo "setup: RHEL and its rebuilds have some of these only in EPEL and CRB; enable those, and try again" >&2
        return 1
        ;;
    brew) brew install "$@" ;;
    *) echo "setup: found none of apt, dnf and Homebrew. Please install: $*" >&2 && return 1 ;;
    esac
}

manager=
for candidate in brew dnf apt-get; do
    if have $candidate; then manager=$candidate; fi
done

required='' optional=''
while read -r group kind name apt dnf brew; do
    case " $* " in *" $group "*) ;; *) continue ;; esac
    if [ -z "$group" ] || is_installed "$kind" "$name"; then continue; fi
    case $manager in
    apt-get) package=$apt ;;
    dnf) package=$dnf ;;
    brew) package=$brew ;;
    *) package=$name ;;
    esac
    if [ "$package" = - ]; then
        echo "setup: $name is missing, and $manager does not provide it" >&2
    elif [ "$kind" = optional ]; then
        optional="$optional $package"
    else
        required="$required $package"
    fi
done <<END
$NEEDS
END

if [ -z "$required$optional" ]; then
    echo "setup: nothing to install"
    exit 0
fi

echo "setup: installing$required$optional${manager:+ with $manager}"
case $required in *:arm64*) as_root dpkg --add-architecture arm64 ;; esac
if [ "$manager" = apt-get ]; then as_root apt-get update -qq || echo "setup: could not refresh the package lists" >&2; fi
# shellcheck disable=SC2086 # One word a package.
if [ -n "$required" ]; then install_packages $required; fi
case "$required " in *" llvm "*)
    echo "setup: Homebrew keeps clang-tidy off the PATH; add $(brew --prefix llvm)/bin to it" >&2
    ;;
esac
# shellcheck disable=SC2086 # One word a package.
if [ -z "$optional" ] || install_packages $optional; then exit 0; fi
# One that is not to be had must not keep the others out.
for package in $optional; do
    install_packages "$package" || echo "setup: going on without $package, which is optional" >&2
done
