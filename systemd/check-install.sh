#!/bin/bash
# Installs, updates and uninstalls in a fresh Debian root. Needs root, debootstrap and a network.
#
#     sudo systemd/check-install.sh [bookworm|trixie] [MIRROR]
#
# It installs the last commit. The root is never booted, and raspi-config is a stand-in.
set -euo pipefail

# Mounts made in a namespace of our own end with this script.
[[ ${TABLESIDE_UNSHARED-} ]] || TABLESIDE_UNSHARED=1 exec unshare --mount "$0" "$@"

project=$(dirname "$(dirname "$(readlink -f "$0")")")
root=$(mktemp -d)
trap 'umount -q "$root/proc" || true; rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

inside() {
    chroot "$root" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 PIP_CERT=/host-ca.crt \
        ${PIP_INDEX_URL:+"PIP_INDEX_URL=$PIP_INDEX_URL"} "$@"
}
check() {
    inside bash -c "$2" || { echo "FAILED: $1" && exit 1; }
    echo "ok: $1"
}

debootstrap --variant=minbase --include=systemd "${1:-bookworm}" "$root" "${@:2}"
mount -t proc proc "$root/proc"
cp /etc/hosts "$root/etc/hosts"
cp /etc/ssl/certs/ca-certificates.crt "$root/host-ca.crt"
mkdir -p "$root/src" "$root/boot/firmware"
git -C "$project" archive HEAD | tar -x -C "$root/src"
echo '[cm5]' >"$root/boot/firmware/config.txt"
printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
printf '#!/bin/sh\necho "$*" >>/raspi-config.log\n' >"$root/usr/bin/raspi-config"
chmod +x "$root/usr/sbin/policy-rc.d" "$root/usr/bin/raspi-config"
python=/opt/tableside/current/bin/python

inside /src/systemd/install.sh --profile adafruit-bonnet --wifi-country gb
check "the profile is saved" 'grep -q adafruit-bonnet /var/lib/tableside/settings.toml'
check "I2C and Wi-Fi are on" 'grep -q "do_i2c 0" /raspi-config.log && grep -q "country GB" /raspi-config.log'
check "numpy is the system's" "$python -c 'import cv2, numpy; print(numpy.__file__)' | grep -q ^/usr/lib/"
check "the unit verifies" 'systemd-analyze verify --recursive-errors=no /etc/systemd/system/tableside.service'
check "polkit knows each action that the rule allows" \
    'grep -o "org\.free[^\"]*" /etc/polkit-1/rules.d/50-tableside.rules |
        xargs -I ACTION grep -rq "id=\"ACTION\"" /usr/share/polkit-1/actions'
check "the unit is enabled" 'systemctl is-enabled --quiet tableside'
check "the command runs as the service's user" 'tableside doctor --json | grep -q "/var/lib/tableside"'

inside bash -c 'echo saved >/var/lib/tableside/game && sha256sum /var/lib/tableside/{game,settings.toml} >/sums'
inside /src/systemd/install.sh
check "an update keeps the data" 'sha256sum --quiet -c /sums'
check "an update leaves one version" 'ls -d /opt/tableside/venv-* | wc -l | grep -qx 1'
check "the I2C speed is set once" 'grep -c baudrate /boot/firmware/config.txt | grep -qx 1'

check "a broken update fails" 'echo broken >/src/pyproject.toml && ! /src/systemd/install.sh &>/dev/null'
check "the earlier version still runs" 'tableside --help >/dev/null'

inside /src/systemd/install.sh --uninstall
check "uninstalling leaves only the data" \
    '! find /etc /opt /usr/local -name "*tableside*" | grep . && sha256sum --quiet -c /sums'
check "uninstalling again is harmless" '/src/systemd/install.sh --uninstall >/dev/null'
echo "The installer passed on ${1:-bookworm}."
