import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("TABLESIDE_SHARED", Path(__file__).parents[2] / "shared"))
    if not (folder / "photos").is_dir():
        pytest.skip(f"the reference photos are not at {folder}; set TABLESIDE_SHARED")
    return folder.resolve()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the owner's real data."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("TABLESIDE_HOME", str(folder))
    return folder
