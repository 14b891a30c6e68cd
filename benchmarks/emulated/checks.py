"""What an owner would do with a device, in order. Each check returns what it found."""

from typing import Any

from benchmarks.emulated.machine import Board, CheckError

SETTINGS = """
setup_done = true
camera.size = [640, 360]
display.i2c_port = 9
buttons = {up = 2, ok = 3, down = 4, back = 5, undo = 6}
buzzer.pin = 7
serial.port = "/dev/ttyS0"
"""
PROCESS = "/proc/$(systemctl show --value --property MainPID tableside)"
LOG = "journalctl -q -o cat _SYSTEMD_INVOCATION_ID=$(systemctl show --value -p InvocationID tableside)"
POSE_AS_USB = 'ATTR{name}=="vivid-*-vid-cap", SYMLINK+="v4l/by-id/usb-vivid-video-index0"'
AS_THE_SERVICE = (
    "systemd-run --quiet --wait --pipe --uid tableside --property NoNewPrivileges=yes"
    " /opt/tableside/current/bin/python -c"
)
MOST_PRESSES = 12


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise CheckError(complaint)


class Checks:
    def __init__(self, board: Board) -> None:
        self._board = board

    def the_installed_version_starts_a_game(self) -> str:
        self._board.switch_on()
        self._wait_for("systemctl is-active --quiet tableside")
        self._board.run(f"""
            systemctl stop tableside
            echo '{SETTINGS}' >/var/lib/tableside/settings.toml
            tableside play dungeons-of-infinity --practice --json </dev/null
            systemctl start tableside""")
        self._answer(self._prompt(), "attack")
        return self._board.run(". /etc/os-release; echo $PRETTY_NAME, $(uname -m), $(python3 -V)")

    def it_takes_a_press_on_a_gpio_line(self) -> str:
        while (prompt := self._prompt())["prompt"]["type"] != "choose":
            self._answer(prompt, _usual_answer(prompt["prompt"]))
        before = prompt["id"]
        # The first presses dismiss the faults of the parts that the board lacks.
        for _ in range(MOST_PRESSES):
            self._board.pulse_line_3()
            self._board.run("sleep 1")
            if self._prompt()["id"] != before:
                require("buzzer:" not in (log := self._board.run(LOG)), log)
                return "ok answered the prompt, through gpiozero and lgpio"
        raise CheckError(self._board.run(LOG))

    def it_starts_the_hotspot(self) -> str:
        self._board.run("modprobe mac80211_hwsim radios=2")
        self._wait_for("[[ $(nmcli -g TYPE,STATE device | grep -c ^wifi:disconnected) == 2 ]]")
        network = f"{AS_THE_SERVICE} 'from drivers.network import Network; Network().%s'"
        self._board.run(network % 'start_hotspot("Our table", "open sesame")')
        phone = self._board.run("nmcli -g TYPE,STATE,DEVICE device | grep ^wifi:disconnected | cut -d: -f3")
        # Both radios are the board's, so the second only joins, and takes no address.
        self._board.run(f"""
            nmcli connection add save no type wifi con-name phone ifname {phone} ssid "Our table" \
                wifi-sec.key-mgmt wpa-psk wifi-sec.psk "open sesame" ipv4.method disabled \
                ipv6.method link-local
            nmcli connection up phone""")
        address = self._board.run("nmcli -g IP4.ADDRESS connection show tableside-hotspot")
        self._board.run(network % "stop_hotspot()")
        return f"as the service's user, at {address}; a second radio joined it"

    def it_finds_a_webcam(self) -> str:
        self._board.run(f"""
            mkdir -p /run/udev/rules.d
            echo '{POSE_AS_USB}' >/run/udev/rules.d/webcam.rules
            udevadm control --reload
            modprobe vivid node_types=0x1 num_inputs=1 input_types=0""")
        self._wait_for(f"{LOG} | grep 'camera: working again'")
        log = self._board.run(f"sleep 5; {LOG} | grep camera: | tail -1")
        require(log.endswith("working again"), log)
        peak_kb = self._board.run(f"grep VmHWM {PROCESS}/status").split()[1]
        return f"vivid's frames reach the reader; the daemon's memory peaked at {int(peak_kb) // 1000} MB"

    def _wait_for(self, test: str) -> None:
        log = "journalctl --boot --lines 40"
        self._board.run(f"for _ in $(seq 200); do if {test}; then exit; fi; sleep 1; done; {log}; false")

    def _prompt(self) -> dict[str, Any]:
        self._wait_for(f"systemctl is-active --quiet tableside && ls -l {PROCESS}/fd | grep ttyS0 && sleep 1")
        serial = self._board.serial
        # A refusal marks the end of whatever was sent before.
        serial.send(type="marker")
        serial.receive(lambda message: message["type"] == "refused")
        serial.send(type="hello")
        return serial.receive(lambda message: message["type"] == "prompt")

    def _answer(self, prompt: dict[str, Any], value: Any) -> dict[str, Any]:
        self._board.serial.send(type="answer", id=prompt["id"], value=value)
        reply = self._board.serial.receive(lambda message: message["type"] in ("prompt", "refused"))
        require(reply["type"] == "prompt" and reply["prompt"], f"{value!r} for {prompt} gave {reply}")
        return reply


def _usual_answer(prompt: dict[str, Any]) -> Any:
    if prompt["type"] == "roll":
        return [prompt["die"]["faces"][-1]] * prompt["count"]
    return prompt["options"][0]["id"] if prompt.get("default") is None else prompt["default"]


IN_ORDER = [check for name, check in vars(Checks).items() if not name.startswith("_")]
