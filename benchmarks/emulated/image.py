"""Builds the board's disk: Debian for arm64, with Tableside put there by its own installer."""

import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[2]
# Of what Raspberry Pi OS Lite comes with, the part that matters here. The installer must bring the rest.
LITE = "systemd-sysv udev dbus kmod python3 network-manager wpasupplicant wireless-regdb iw ca-certificates"
BOARD = "linux-image-arm64 qemu-guest-agent"
SYSTEM, PYTHON = "bookworm", "3.11"
FILES = {
    "etc/hostname": "tableside\n",
    "etc/fstab": "/dev/vda / ext4 defaults 0 1\n",
    "etc/initramfs-tools/conf.d/board": "MODULES=list\n",
    "usr/share/initramfs-tools/modules.d/board": "virtio_pci\nvirtio_blk\next4\ncrc32c\n",
    # The power button's line is the only one that QEMU can drive, so it becomes ours.
    "etc/modprobe.d/board.conf": "blacklist gpio_keys\n",
    "etc/udev/rules.d/60-gpio.rules": 'SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"\n',
}
POSE_AS_A_PI = """

_chip_info = gpio_get_chip_info


def gpio_get_chip_info(handle):
    return [*_chip_info(handle)[:-1], "pinctrl-bcm2711"]
"""


def call(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=sys.stderr)


def build(commit: str, folder: Path) -> None:
    """Leaves `disk.img`, `kernel` and `initrd` in the folder."""
    root, overlay = folder / "root", folder / "overlay"
    # A build that was killed may have left /proc and /sys mounted in its root.
    call("rm", "-rf", "--one-file-system", root, overlay)
    for name, text in FILES.items():
        (overlay / name).parent.mkdir(parents=True, exist_ok=True)
        (overlay / name).write_text(text)
    _add_lgpio(overlay)
    # The host may reach the package indexes through a proxy with a certificate of its own.
    shutil.copy("/etc/ssl/certs/ca-certificates.crt", overlay / "host-ca.crt")
    (overlay / "etc/pip.conf").write_text("[global]\ncert = /host-ca.crt\ntimeout = 180\n")
    call("git", "-C", PROJECT, "archive", "--prefix=project/", "-o", folder / "project.tar", commit)
    call("tar", "-xf", folder / "project.tar", "-C", overlay)
    call(
        "mmdebstrap",
        "--mode=root",
        "--arch=arm64",
        "--variant=apt",
        f"--include={LITE} {BOARD}",
        '--aptopt=Acquire::Languages "none"',
        f'--setup-hook=cp -a "{overlay}/." "$1"',
        '--customize-hook=chroot "$1" env -i PATH=/usr/sbin:/usr/bin /project/systemd/install.sh',
        SYSTEM,
        root,
    )
    shutil.copy(next(root.glob("boot/vmlinuz-*")), folder / "kernel")
    shutil.copy(next(root.glob("boot/initrd.img-*")), folder / "initrd")
    (root / "etc/resolv.conf").unlink()
    call("mke2fs", "-q", "-F", "-t", "ext4", "-d", root, folder / "unfinished.img", "6G")
    (folder / "unfinished.img").rename(folder / "disk.img")
    shutil.rmtree(root)


def _add_lgpio(overlay: Path) -> None:
    """Raspberry Pi OS has lgpio as a package, and Debian has not."""
    site = overlay / f"usr/local/lib/python{PYTHON}/dist-packages"
    platforms = ["--platform=manylinux2014_aarch64", "--platform=manylinux_2_34_aarch64"]
    wanted = ["--only-binary=:all:", f"--python-version={PYTHON}", *platforms, "lgpio==0.2.2.0"]
    for_another_python = ["--no-compile", "--ignore-requires-python", "--target", str(site)]
    call(sys.executable, "-m", "pip", "install", "--quiet", *for_another_python, *wanted)
    with (site / "lgpio.py").open("a") as module:
        module.write(POSE_AS_A_PI)
