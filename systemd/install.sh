#!/bin/bash
# Installs, updates or removes Tableside on 64-bit Raspberry Pi OS Bookworm or Trixie.
set -euo pipefail
umask 022

usage() {
    cat <<'TEXT'
Usage: sudo systemd/install.sh [OPTION]...

  --profile NAME      plain (the first time's default), adafruit-bonnet or waveshare-hat
  --wifi-country XX   two letters, such as GB; Wi-Fi stays off until a country is set
  --uninstall         remove the program and its service

To update, run it from the newer project. If that version cannot be installed or does
not stay running, the earlier one is put back. Games, cards, taught dice and settings
in /var/lib/tableside are kept by an update and by --uninstall.
TEXT
}

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
project=$(dirname "$here")
prefix=/opt/tableside
data=/var/lib/tableside
unit=/etc/systemd/system/tableside.service
rules=/etc/polkit-1/rules.d/50-tableside.rules
launcher=/usr/local/bin/tableside
boot_config=/boot/firmware/config.txt
trial_s=15
profile='' country='' action=install_all reboot=false
# While they are set: the new version's environment, and the folder that holds the way back.
unfinished='' earlier=''

say() { printf '\n== %s\n' "$*"; }
fail() {
    echo "install.sh: $*" >&2
    exit 1
}
booted() { [[ -d /run/systemd/system ]]; }

read_options() {
    while (($#)); do
        case $1 in
        --*=*)
            set -- "${1%%=*}" "${1#*=}" "${@:2}"
            continue
            ;;
        --profile)
            profile=${2-}
            profile=${profile,,}
            [[ $profile =~ ^[a-z-]+$ && -f $project/config/profiles/$profile.toml ]] ||
                fail "--profile should be plain, adafruit-bonnet or waveshare-hat"
            shift
            ;;
        --wifi-country)
            country=${2-}
            [[ $country =~ ^[A-Za-z]{2}$ ]] || fail "--wifi-country should be two letters, such as GB"
            shift
            ;;
        --uninstall) action=uninstall ;;
        -h | --help) usage && exit ;;
        *) fail "unknown option $1; see --help" ;;
        esac
        shift
    done
}

install_packages() {
    say "Installing system packages"
    [[ $(dpkg --print-architecture) =~ ^(arm64|amd64)$ ]] ||
        fail "this system is 32-bit; write the 64-bit Raspberry Pi OS Lite to the card"
    apt-get update -q
    local package packages=(python3-venv python3-numpy python3-pil python3-spidev ca-certificates
        polkitd network-manager dnsmasq-base avahi-daemon)
    # These two must match the Pi's own libraries, so they never come from pip.
    for package in python3-picamera2 python3-lgpio; do
        if [[ $(LC_ALL=C apt-cache policy "$package") =~ Candidate:\ [0-9] ]]; then
            packages+=("$package")
        else
            echo "Note: this system has no $package, which a Pi's camera and pins need."
        fi
    done
    DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -qy \
        --no-install-recommends "${packages[@]}"
    /usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "Python 3.11 or later is needed; use Raspberry Pi OS Bookworm or Trixie"
}

# The new version is built beside the old one, which plays on meanwhile.
build_program() {
    say "Installing Tableside"
    mkdir -p "$prefix"
    unfinished=$(mktemp -d "$prefix/venv-XXXXXX")
    local venv=$unfinished
    chmod 755 "$venv"
    /usr/bin/python3 -m venv --system-site-packages "$venv"
    # Another numpy in front of the system's would break picamera2.
    /usr/bin/python3 -c 'import numpy; print("numpy==" + numpy.__version__)' >"$venv/constraints.txt"
    "$venv/bin/pip" install --quiet --no-cache-dir --prefer-binary -c "$venv/constraints.txt" "$project"
    "$venv/bin/python" -I -c 'import cv2, luma.oled.device'
    "$venv/bin/tableside" --help >/dev/null
    # Added games live outside any one version, so that they outlast it.
    echo "$prefix/games" >"$(echo "$venv"/lib/python3*/site-packages)/tableside-games.pth"
    sync -f "$venv"
}

point_current_at() {
    ln -sfn "$1" "$prefix/next"
    mv -T "$prefix/next" "$prefix/current"
}

# The data is copied too: a new version migrates it at its first start, and the old one could not open that.
keep_the_way_back() {
    [[ -e $prefix/current && -f $unit && -f $rules && -f $launcher ]] || return 0
    local kept=$prefix/earlier
    rm -rf "$kept"
    mkdir "$kept"
    cp -a "$prefix/current" "$unit" "$rules" "$launcher" "$kept"
    earlier=$kept
    if booted; then systemctl stop tableside; fi
    cp -a "$data" "$kept/copying" || fail "there is no room for a copy of $data; free some space"
    mv "$kept/copying" "$kept/data"
    sync -f "$kept"
}

go_back() {
    if booted; then systemctl stop tableside; fi
    if [[ -d $earlier/data ]]; then
        rm -rf "$prefix/failed-update"
        mv "$data" "$prefix/failed-update"
        mv -T "$earlier/data" "$data"
    fi
    point_current_at "$(readlink "$earlier/current")"
    cp -a "$earlier/${unit##*/}" "$unit"
    cp -a "$earlier/${rules##*/}" "$rules"
    cp -a "$earlier/${launcher##*/}" "$launcher"
    sync
    if booted; then
        systemctl daemon-reload
        systemctl start tableside
    fi
}

drop_the_way_back() {
    local venv=$unfinished
    unfinished='' earlier=''
    find "$prefix" -maxdepth 1 \( -name 'venv-*' -o -name earlier \) ! -path "$venv" -exec rm -rf {} +
}

add_user() {
    local group groups=video,render,gpio,i2c,spi,dialout
    for group in ${groups//,/ }; do groupadd --system --force "$group"; done
    id tableside &>/dev/null ||
        useradd --system --user-group --home-dir "$data" --shell /usr/sbin/nologin tableside
    usermod --append --groups "$groups" tableside
    install -d -m 750 -o tableside -g tableside "$data"
    chown -R tableside: "$data"
}

# Saves the profile if one was given, and prints the display's bus.
apply_profile() {
    runuser -u tableside -- "$prefix/current/bin/python" -I - "$data/settings.toml" "$profile" <<'PYTHON'
import sys
from pathlib import Path

from config import SettingsError, salvage_settings, update_settings

path, profile = Path(sys.argv[1]), sys.argv[2]
try:
    if profile or not path.exists():
        update_settings(path, {"profile": profile or "plain"})
except SettingsError as error:
    print(f"Warning: the profile was not changed. Correct {error}", file=sys.stderr)
print(salvage_settings(path)[0].display.bus)
PYTHON
}

set_up_pi() {
    local bus=$1 before
    if ! command -v raspi-config >/dev/null || [[ ! -f $boot_config ]]; then
        echo "Note: this is not Raspberry Pi OS, so ${bus^^} was left as it is."
        return
    fi
    say "Switching on ${bus^^}"
    before=$(cat "$boot_config")
    raspi-config nonint "do_$bus" 0
    if [[ $bus == i2c ]] && ! grep -Eq '^[^#]*i2c(_arm)?_baudrate' "$boot_config"; then
        # At the default 100 kHz, each screen takes a tenth of a second.
        printf '\n[all]\ndtparam=i2c_arm_baudrate=400000\n' >>"$boot_config"
    fi
    [[ $before == "$(cat "$boot_config")" ]] || reboot=true
    if [[ $country ]]; then raspi-config nonint do_wifi_country "${country^^}"; fi
}

install_service() {
    say "Installing the service"
    install -D -m 755 "$here/tableside" "$launcher"
    install -D -m 644 "$here/tableside.service" "$unit"
    install -D -m 644 "$here/50-tableside.rules" "$rules"
    systemctl enable --quiet tableside
    sync
    booted || return 0
    local process log="see: journalctl -u tableside -b"
    systemctl daemon-reload
    systemctl restart tableside || fail "the service did not start; $log"
    # It says that it is ready before the camera and its models have loaded.
    process=$(systemctl show --value --property MainPID tableside)
    sleep "$trial_s"
    [[ $process != 0 && $process == "$(systemctl show --value --property MainPID tableside)" ]] ||
        fail "the service did not stay running; $log"
}

install_all() {
    local bus
    install_packages
    add_user
    build_program
    keep_the_way_back
    point_current_at "$unfinished"
    bus=$(apply_profile)
    set_up_pi "$bus"
    install_service
    drop_the_way_back
    if $reboot; then
        say "Done. Restart with: sudo reboot"
    else
        say "Done. If the display stays dark, run: sudo tableside doctor"
    fi
}

uninstall() {
    if [[ -f $unit ]]; then
        if booted; then systemctl stop tableside; fi
        systemctl disable --quiet tableside
    fi
    rm -rf "$prefix" "$unit" "$rules" "$launcher"
    if booted; then systemctl daemon-reload; fi
    say "Tableside is removed. Your games and settings are still in $data."
}

clean_up() {
    # This must finish even if the terminal has gone, as when the network drops.
    set +e
    trap '' HUP INT PIPE TERM
    [[ $unfinished ]] || return
    if [[ $earlier ]]; then
        go_back
        [[ -d $earlier/data ]] || rm -rf "$earlier"
    fi
    # With no version to go back to, the new one stays, for its doctor and its log.
    [[ $(readlink "$prefix/current") != "$unfinished" ]] || return
    rm -rf "$unfinished"
    echo "install.sh: not installed. Any earlier version is as it was, with its data." >&2
}

main() {
    trap clean_up EXIT
    cd /
    "$action"
}

# Tests source this file, to run it on a folder of their own.
if [[ ${BASH_SOURCE[0]} == "$0" ]]; then
    read_options "$@"
    ((EUID == 0)) || fail "run it with sudo"
    main
fi
