"""A small file must not take a Pi's whole memory. Each command is weighed in a process of its own."""

import json
import subprocess
import sys
import zipfile

import pytest
from PIL import Image

MOST_MB = 300
WEIGHED = """
import atexit, re
from device.cli import main
atexit.register(lambda: print(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1]))
main()
"""


def weighed(*arguments):
    run = subprocess.run(
        [sys.executable, "-c", WEIGHED, *arguments], capture_output=True, text=True, check=False
    )
    *said, peak_kb = run.stdout.splitlines()
    assert int(peak_kb) < MOST_MB * 1000
    return "\n".join(said), run.stderr


@pytest.mark.parametrize(
    "text",
    ["a." * 20_000 + "a = 1", "".join(f"k{n}.a.a.a.a.a.a.a = 1\n" for n in range(100_000))],
    ids=["one long key", "many keys"],
)
def test_a_card_file_of_dotted_keys_is_refused(tmp_path, text):
    (tmp_path / "cards.toml").write_text(text)
    assert "nested too deeply" in weighed("cards", "import", "axianquest", tmp_path / "cards.toml")[1]


def test_a_backup_whose_index_alone_is_huge_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "many.zip", "w") as many:
        many.writestr("backup.json", '{"tableside_backup": 1}')
        many.filelist *= 500_000
    assert "at most 5,000 files" in weighed("restore", tmp_path / "many.zip")[1]


def test_a_phones_photo_is_read_and_boxes_are_in_its_own_pixels(tmp_path, shared):
    with Image.open(shared / "photos" / "check" / "crowded-trays-a" / "000.jpg") as photo:
        photo.save(tmp_path / "small.jpg", quality=95)
        photo.resize((6976, 6976), Image.Resampling.BILINEAR).save(tmp_path / "large.jpg")
        scale = 6976 / photo.width
    said, _ = weighed("read", "--json", tmp_path / "small.jpg", tmp_path / "large.jpg")
    small, large = (json.loads(line)["dice"] for line in said.splitlines())
    assert len(large) >= 3
    for die in large:
        assert any(
            die["box"] == pytest.approx([edge * scale for edge in one["box"]], abs=200) for one in small
        )
