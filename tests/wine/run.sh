#!/usr/bin/env bash
# Runs pytest with the given arguments on a Windows CPython under Wine, with a scratch home and no network.
# WINDOWS_PREFIX names the folder that holds all of it. The folder can be moved, and shared between checkouts.
set -euo pipefail

HERE=$(cd "$(dirname "$0")" && pwd)
CHECKOUT=$(cd "$HERE/../.." && pwd)
PREFIX=$(realpath -m "${WINDOWS_PREFIX:-$CHECKOUT/.cache/windows}")
DRIVE=$PREFIX/wine/drive_c
PYTHON_VERSION=3.14
COMPILER=x86_64-w64-mingw32

# Runs a Windows program in namespaces of its own, so it has only loopback and leaves no process behind.
windows() {
    # Wine's own C runtime breaks file locks, so `ucrtbase` is the copy of Microsoft's that comes with Python.
    # The programs that are switched off are not needed, and `winedevice` would be asked at every look at a file.
    # With random addresses, the heap now and then takes a page that Wine needs, and the program does not start.
    (cd "$DRIVE/checkout" && unshare --map-root-user --net --pid --fork --mount-proc --kill-child \
        setarch --addr-no-randomize \
        env -i PATH=/usr/bin:/bin:/usr/sbin:/sbin HOME="$PREFIX/home" USER=dev LANG=C.UTF-8 \
        WINEPREFIX="$PREFIX/wine" WINEDEBUG=-all WINEPATH='C:\python;C:\python\Scripts;C:\git\bin' \
        PIP_NO_INDEX=1 PIP_FIND_LINKS='C:\wheels' \
        WINEDLLOVERRIDES='ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe,winedbg.exe,winedevice.exe=' \
        sh -c 'ip link set lo up; wine "$@"; status=$?; wineserver --kill; wineserver --wait; exit $status' sh "$@") \
        </dev/null 2>&1 | cat
}

# Runs a step unless it has run before, with the same text and the same files.
once() {
    local step=$1 digest
    shift
    digest=$({ declare -f "$step"; echo "$PYTHON_VERSION"; cat /dev/null "$@"; } | sha256sum)
    if [ "$(cat "$PREFIX/$step.done" 2>/dev/null)" != "$digest" ]; then
        echo "${step//_/ }" >&2
        "$step"
        echo "$digest" >"$PREFIX/$step.done"
    fi
}

install_debian_packages() {
    local packages=(wine wine64 iproute2 xz-utils gcc-mingw-w64-x86-64-win32 libz-mingw-w64-dev) as_root=()
    if dpkg --status "${packages[@]}" >/dev/null 2>&1; then
        return
    fi
    if [ "$(id -u)" != 0 ]; then
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${packages[@]}"
}

# The tests run on a copy on drive C, so the checkout can be edited meanwhile.
copy_checkout() {
    rm -rf "$DRIVE/checkout"
    mkdir -p "$DRIVE/checkout"
    git -C "$CHECKOUT" ls-files -z --cached --others --exclude-standard |
        tar -C "$CHECKOUT" --null --ignore-failed-read --files-from=- -c | tar -C "$DRIVE/checkout" -x
}

set_up_wine() {
    windows wineboot --init
    windows winecfg -v win10
}

install_python() {
    rm -rf "$DRIVE/python" "$PREFIX/install_libraries.done"
    MAMBA_ROOT_PREFIX=$PREFIX/downloads/conda micromamba create -q -y -p "$DRIVE/python" \
        --platform win-64 -c conda-forge "python=$PYTHON_VERSION"
    # These folders are laid out for Linux, and `lib` would hide `Lib`.
    rm -rf "$DRIVE/python/lib" "$DRIVE/python/bin"
    # Wine 8 lacks the calls behind this module, and Python does without it.
    rm -f "$DRIVE/python/DLLs/_wmi.pyd"
    cp "$HERE/wine_gaps.py" "$DRIVE/python/Lib"
    # A virtual environment reads only the first of these, and pip's builds only the second.
    echo 'import wine_gaps' >"$DRIVE/python/Lib/sitecustomize.py"
    echo 'import wine_gaps' >"$DRIVE/python/Lib/site-packages/wine_gaps.pth"
    "$COMPILER-gcc" -shared -o "$DRIVE/python/bcryptprimitives.dll" "$HERE/bcryptprimitives.c"
    windows python -m ensurepip >/dev/null
}

install_libraries() {
    local tools=(build hypothesis pytest pytest-timeout pytest-xdist syrupy)
    # pip reads a requirement's conditions for Linux here, so the libraries that only Windows needs are named.
    python3 -m pip download -q -d "$DRIVE/wheels" --platform win_amd64 --python-version "$PYTHON_VERSION" \
        --only-binary :all: "$DRIVE/checkout[mcp]" "${tools[@]}" setuptools colorama pywin32
    windows python -m pip install -q --editable '.[mcp]' "${tools[@]}"
}

download_git_source() {
    local folder=$1
    local options=(-qq -o "Dir::Etc::SourceList=$folder/git.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder" -o "APT::Sandbox::User=$(id -un)")
    mkdir -p "$folder/lists/partial"
    # The source comes from the archives that this machine takes its git package from.
    apt-cache policy git | awk '$NF == "Packages" { sub("/", " ", $3); print "deb-src", $2, $3 }' >"$folder/git.list"
    apt-get "${options[@]}" update
    (cd "$folder" && apt-get "${options[@]}" source --download-only git)
}

# conda-forge's MSYS2 programs hang under Wine when they fork, so git's own Windows port is built from source.
build_git() {
    local folder=$PREFIX/downloads/git header
    rm -rf "$folder" "$DRIVE/git" "$PREFIX/add_git_helpers.done"
    download_git_source "$folder"
    tar -C "$folder" --strip-components=1 -xf "$folder"/git_*.orig.tar.xz
    # The cross compiler has these headers in lower case.
    for header in NTSecAPI.h Psapi.h tlHelp32.h; do
        echo "#include <${header,,}>" >"$folder/$header"
    done
    make -s -C "$folder" -j"$(nproc)" git.exe uname_S=MINGW uname_R=2 MSYSTEM=MINGW64 \
        CC="$COMPILER-gcc" AR="$COMPILER-ar" RC="$COMPILER-windres -O coff" CFLAGS='-O0 -w' LDFLAGS='-static -s' \
        NO_OPENSSL=1 NO_CURL=1 NO_EXPAT=1 NO_GETTEXT=1 NO_ICONV=1 \
        NEEDS_LIBICONV= HAVE_LIBCHARSET_H= USE_LIBPCRE= USE_NED_ALLOCATOR=
    install -D "$folder/git.exe" "$DRIVE/git/bin/git.exe"
    mkdir -p "$DRIVE/git/share/git-core/templates"/{hooks,info}
    cp "$folder/templates/info--exclude" "$DRIVE/git/share/git-core/templates/info/exclude"
    rm -rf "$folder"
}

# Only git looks in this folder. As with Git for Windows, other programs find no `sh` on the PATH.
add_git_helpers() {
    local folder=$DRIVE/git/libexec/git-core name
    mkdir -p "$folder"
    for name in git git-upload-pack git-receive-pack; do
        ln -f "$DRIVE/git/bin/git.exe" "$folder/$name.exe"
    done
    "$COMPILER-gcc" -municode -o "$folder/sh.exe" "$HERE/git_sh.c"
}

mkdir -p "$PREFIX/home"
exec 9>"$PREFIX/lock"
flock 9
install_debian_packages
copy_checkout
once set_up_wine
once install_python "$HERE/wine_gaps.py" "$HERE/bcryptprimitives.c"
once install_libraries "$CHECKOUT/pyproject.toml"
once build_git
once add_git_helpers "$HERE/git_sh.c"
rm -rf "$DRIVE/tests"
windows python -m pytest --basetemp 'C:\tests' --timeout 600 -p no:cacheprovider "$@"
