#!/bin/sh
# ehc as its users get it. It is installed from a `meson dist` tarball, and as a subproject cloned
# from a git URL. Each time the source is deleted, and the install has to do the work.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"
. "$root/tests/package/package.sh"

origin=$work/origin.git

# A repository of one commit: the files as they are now, whether or not they are in a checkout.
publish() (
    export GIT_DIR="$origin" GIT_WORK_TREE="$root"
    cd "$root" && git init -q -b main && git add -A &&
        git -c user.name=test -c user.email=test@invalid commit -q -m 'The working tree' &&
        git config core.bare true && git config --unset core.worktree
)

install_from_tarball() {
    quietly git clone "file://$origin" clone &&
        set_up clone/build clone -Dtests=disabled &&
        quietly meson dist -C clone/build --no-tests --formats gztar &&
        tar xzf clone/build/meson-dist/ehc-*.tar.gz && rm -rf clone &&
        set_up build ehc-* -Dtests=disabled && quietly meson install -C build
}

# Meson clones ehc, and installs it with the project that uses it.
install_from_clone() {
    mkdir -p user/subprojects && cp "$root/examples/compile-text.c" user || return
    printf '%s\n' '[wrap-git]' "url = file://$origin" 'revision = main' \
        '[provide]' 'dependency_names = ehc' 'program_names = ehc' >user/subprojects/ehc.wrap
    cat >user/meson.build <<'END'
project('user', 'c')
test('static', executable('static', 'compile-text.c', dependencies: dependency('ehc')))
test('shared', executable('shared', 'compile-text.c', dependencies: dependency('ehc', static: false)))
test('program', find_program('ehc'), args: '--version')
END
    set_up build user --force-fallback-for=ehc && quietly meson install -C build &&
        quietly meson test -C build || return
    [ "$(meson test -C build --no-rebuild --list | wc -l)" -eq 3 ] || fail "ehc's tests are in the user's project"
}

has_every_part() {
    for part in bin/ehc lib/libehc.a lib/libehc.so include/ehc.h share/man/man1/ehc.1 \
        share/ehc/docs/install.md; do
        [ -s "$prefix/$part" ] || fail "$part is missing"
    done
    [ "ehc $(pkg-config --modversion ehc)" = "$("$EHC" --version)" ] || fail "the versions differ"
}

exports_the_header() {
    public_functions >expected &&
        nm -D --defined-only "$prefix/lib/libehc.so" | cut -d' ' -f3 | sort | diff expected -
}

# What the command line does, and a library must not.
neither_prints_nor_exits() {
    nm -u "$prefix/lib/libehc.a" >imports && grep -qw malloc imports &&
        ! grep -wE 'stdin|stdout|stderr|printf|puts|fopen|fopen64|exit|signal' imports
}

prints() {
    run_program "$1" >output && diff -u "$2" output
}

compiles_toy() {
    "$EHC" compile "$data/examples/07-unwinding.toy" -o program.exe &&
        prints ./program.exe "$data/examples/07-unwinding.out"
}

link_with_support() {
    EHC='' "$data/runtime/build" "$1" runtime.lib &&
        lld-link-22 /nodefaultlib /subsystem:console /entry:mainCRTStartup program.obj runtime.lib
}

compiles_cpp() {
    sample=$root/tests/cases/throw-from-handler-to-outer-try
    emit_ir "$sample.cpp" "$1" O2 program.ll && "$EHC" compile program.ll && link_with_support "$1" &&
        prints ./program.exe "$sample.out"
}

# run_example NAME OUT [-static]
run_example() {
    # shellcheck disable=SC2046 # the flags are words
    cc "$data/examples/$1.c" $(pkg-config --cflags --libs ehc) ${3:+"$3"} &&
        LD_LIBRARY_PATH=$prefix/lib ./a.out "$2" && is_sound "$2"
}

builds_landing_pads() {
    echo 'caught 42' >expected
    run_example build-landing-pads program.obj "$@" && link_with_support x64 && prints ./program.exe expected
}

compiles_text() {
    echo hello >expected
    run_example compile-text program.exe "$@" && prints ./program.exe expected
}

# shellcheck disable=SC2086 # a list of words
require $windows_tools git meson cc nm pkg-config
exit_hook=stop_wine
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
publish

for way in tarball clone; do
    prefix=$work/$way
    check "install from a $way" "install_from_$way" # its directory, with the source, is deleted
done
rm -rf "$origin"

start_wine
for way in tarball clone; do
    prefix=$work/$way EHC=$work/$way/bin/ehc
    export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
    check "$way: pkg-config finds it" pkg-config --exists ehc
    data=$(pkg-config --variable=pkgdatadir ehc) || continue
    check "$way: every part is there" has_every_part
    check "$way: the shared library exports ehc.h" exports_the_header
    check "$way: the library neither prints nor exits" neither_prints_nor_exits
    check "$way: toy runs" compiles_toy
    if [ $way = tarball ]; then set -- x64; else set -- x86 -static; fi
    check "$way: C++ runs on $1" compiles_cpp "$1"
    shift
    check "$way: build-landing-pads.c $*" builds_landing_pads "$@"
    check "$way: compile-text.c $*" compiles_text "$@"
done
finish
