# shellcheck shell=bash
# Shared by play, test and package. PYTHON picks the interpreter, and VENV the environment's folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=${VENV:-$root/.venv}

say() { echo "thinwall: $*" >&2; }

# Install those of the Debian packages named that are missing.
need_packages() {
    [ "$(uname)" = Linux ] || return 0
    if ! command -v apt-get >/dev/null; then
        say "If something is missing, install your system's packages for: $*"
        return 0
    fi
    local package missing=() sudo=()
    for package in "$@"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | head -n 1)" = installed ] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "Installing system packages: ${missing[*]}"
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    if ! { [ "$(id -u)" = 0 ] || command -v sudo >/dev/null; } ||
        ! { "${sudo[@]}" apt-get update -qq || true; } ||
        ! "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null; then
        say "Could not install them. As root, run: apt-get install ${missing[*]}"
        exit 1
    fi
}

need_graphics() { need_packages libgl1 libgl1-mesa-dri libglx-mesa0 libglu1-mesa libegl1 fontconfig; }

need_compiler() {
    need_packages gcc libc6-dev
    if [ "$(uname)" = Darwin ] && ! xcode-select -p >/dev/null 2>&1; then
        say "This Python needs Apple's compiler. Run this again once it has been installed."
        xcode-select --install
        exit 1
    fi
}

find_python() {
    local name
    # Up to 3.13 every package comes ready-made. Later ones must compile pymunk, and then Pillow.
    for name in ${PYTHON:-python3.13 python3.12 python3.11 python3.14 python3}; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$name" -c 'import sys; print(sys.executable)'
            return
        fi
    done
    say "Python 3.11 or later is needed. Install it, or set PYTHON to its path."
    exit 1
}

# Make the environment and install the project in it, with the extras named ("" or "[dev]").
need_environment() {
    local python stamp=$venv/installed${1//[][]/-}.toml
    cmp -s "$root/pyproject.toml" "$stamp" && return
    python=$(find_python)
    # arcade's pymunk has no ready-made wheel for ARM Linux, or for Python 3.14 and later.
    local compiling=
    "$python" -c 'import sys; sys.exit(sys.version_info >= (3, 14))' || compiling=yes
    [ "$(uname)" != Linux ] || [ "$(uname -m)" = x86_64 ] || compiling=yes
    if [[ $python == /usr/bin/* ]]; then
        local version
        version=$("$python" -c 'import sys; print("python%d.%d" % sys.version_info[:2])')
        need_packages "$version-venv"
        # PyInstaller needs Python's shared library, and a compiler needs its headers.
        [ -z "$1$compiling" ] || need_packages "$version-dev"
    fi
    [ -z "$compiling" ] || need_compiler
    say "Installing Thinwall and its Python packages into $venv"
    [ -x "$venv/bin/pip" ] || "$python" -m venv "$venv"
    "$venv/bin/python" -m pip install --quiet --editable "$root$1"
    cp "$root/pyproject.toml" "$stamp"
}
