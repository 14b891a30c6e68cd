"""Floors for `tableside cards show` and `read` on real cards."""

import json
import subprocess
import sys

import pytest

pytestmark = pytest.mark.photos


def test_real_cards(shared):
    photos = shared / "photos"
    program = f"{sys.executable} -c 'from device.cli import main; main()'"
    command = [sys.executable, photos / "score_cards.py", photos / "cards", "--json", "--program", program]
    total = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["all"]
    assert total["sure_wrong"] == 0
    assert total["right"] >= 0.9 * total["known"]
    assert total["sure_right"] >= 0.8 * total["known"]
    assert total["titles_right"] >= 0.75 * total["new_titles"]
