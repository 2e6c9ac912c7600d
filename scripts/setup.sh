#!/usr/bin/env bash
# Installs whichever of the named programs are missing, or prints the command that would.
# Usage: scripts/setup.sh PROGRAM...
# It knows javac, jdk-25, cc, c++, clang, python3, python3-venv, pytest, junit4, junit5, git,
# chromium, hyperfine and shellcheck.
set -euo pipefail

have() {
    case $1 in
        # macOS has a javac that only says that Java is missing.
        javac) javac -version >/dev/null 2>&1 ;;
        jdk-25) "$(dirname "$0")/find-tool.sh" jdk-25 >/dev/null ;;
        python3-venv) python3 -c "import ensurepip, venv" 2>/dev/null ;;
        # These are the places in which `grade` looks for the test frameworks.
        pytest)
            python3 -c "import sys; sys.path = [folder for folder in sys.path if folder]
sys.path.append('/usr/lib/python3/dist-packages'); import pytest" 2>/dev/null
            ;;
        junit4) [[ -e /usr/share/java/junit4.jar ]] ;;
        junit5) [[ -e /usr/share/java/junit-jupiter-engine.jar ]] ;;
        chromium) have chromium-browser || have google-chrome || command -v chromium >/dev/null ;;
        *) command -v "$1" >/dev/null ;;
    esac
}

package() {
    case $manager:$1 in
        apt-get:javac) echo default-jdk-headless ;;
        dnf:javac) echo java-latest-openjdk-devel ;;
        pacman:javac) echo jdk-openjdk ;;
        brew:javac) echo temurin ;;
        apt-get:jdk-25) echo openjdk-25-jdk-headless ;;
        dnf:jdk-25) echo java-25-openjdk-devel ;;
        pacman:jdk-25) echo jdk25-openjdk ;;
        brew:jdk-25) echo openjdk@25 ;;
        apt-get:python3-venv) echo python3-venv ;;
        *:python3-venv) echo python3 ;;
        apt-get:pytest | dnf:pytest) echo python3-pytest ;;
        pacman:pytest) echo python-pytest ;;
        apt-get:cc) echo build-essential ;;
        apt-get:c++) echo g++ ;;
        dnf:c++) echo gcc-c++ ;;
        *:cc | *:c++) echo gcc ;;
        dnf:shellcheck) echo ShellCheck ;;
        *) echo "$1" ;;
    esac
}

if ! have cargo; then
    echo "Rust is needed, and cargo was not found." >&2
    echo "Install it from https://rustup.rs, and try again." >&2
    exit 2
fi

missing=()
for program in "$@"; do
    have "$program" || missing+=("$program")
done
((${#missing[@]})) || exit 0

manager=
for candidate in apt-get dnf pacman brew; do
    if [[ -z $manager ]] && have "$candidate"; then manager=$candidate; fi
done
if [[ -z $manager ]]; then
    echo "Missing: ${missing[*]}." >&2
    echo "Install that (javac comes with a JDK, 17 or later), and try again." >&2
    exit 2
fi

if [[ $manager != apt-get && ${missing[*]} == *junit* ]]; then
    echo "Missing: ${missing[*]}." >&2
    echo "Only the JUnit of Debian and Ubuntu is found. Put JUnit's jars beside the suite." >&2
    exit 2
fi

packages=
for program in "${missing[@]}"; do
    packages+=" $(package "$program")"
done
sudo=
if [[ $EUID -ne 0 && $manager != brew ]]; then sudo="sudo "; fi
case $manager in
    apt-get) install="${sudo}apt-get update && ${sudo}apt-get install -y$packages" ;;
    dnf) install="${sudo}dnf install -y$packages" ;;
    pacman) install="${sudo}pacman -S --noconfirm$packages" ;;
    brew) install="brew install$packages" ;;
esac

give_up() {
    printf 'Install it with this command, and try again:\n  %s\n' "$install" >&2
    exit 2
}

echo "Missing: ${missing[*]}." >&2
if [[ -n $sudo ]] && ! have sudo; then
    give_up
elif [[ -t 0 ]]; then
    read -rp "Run \`$install\` now? [y/N] " answer || give_up
    [[ $answer == [yY]* ]] || give_up
elif [[ -n $sudo ]] && ! sudo -n true 2>/dev/null; then
    give_up
fi
DEBIAN_FRONTEND=noninteractive bash -c "$install" >&2 || give_up
for program in "${missing[@]}"; do
    have "$program" || give_up
done
