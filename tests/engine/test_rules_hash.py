import ast
import shutil

import pytest

from engine.games import TITLES, load_game
from engine.rules_hash import ENGINE, code_in, hash_files, rules_hash


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    copy = tmp_path_factory.mktemp("rules") / "engine"
    return shutil.copytree(ENGINE, copy, ignore=shutil.ignore_patterns("__pycache__"))


def hash_of(engine):
    return hash_files([engine / "games" / "axianquest"], engine)


def test_each_game_has_its_own_wherever_it_is_installed(engine):
    assert len({rules_hash(load_game(game)) for game in TITLES}) == len(TITLES)
    assert rules_hash(load_game("axianquest")) == hash_of(engine)


@pytest.mark.parametrize(
    ("file", "addition", "changes"),
    [
        ("games/axianquest/dice.py", "SIDES = 7", True),
        ("games/axianquest/dice.py", 'RULE = "# 1"', True),
        ("asking.py", "SIDES = 7", True),
        ("working.py", "SIDES = 7", True),
        ("runner.py", "SIDES = 7", True),
        ("games/axianquest/dice.py", "\n\n# The die's sides\n", False),
        ("games/axianquest/dice.py", '"""About the line above,\n\nat length."""', False),
        ("games/infinities/state.py", "SIDES = 7", False),
        ("match.py", "SIDES = 7", False),
        ("testing.py", "SIDES = 7", False),
    ],
)
def test_it_changes_only_with_what_can_change_a_result(engine, file, addition, changes):
    before = rules_hash(load_game("axianquest"))
    (engine / file).write_text(f"{(source := (engine / file).read_text())}{addition}\n")
    after = hash_of(engine)
    (engine / file).write_text(source)
    assert (after != before) == changes


def test_the_scan_keeps_all_the_code():
    for file in ENGINE.glob("*.py"):
        source = file.read_text()
        scanned = code_in(source)
        lines, nodes = source.splitlines(), list(ast.walk(ast.parse(source)))
        alone = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.Name):
                assert node.id in scanned, file
            elif isinstance(node, ast.Constant) and id(node) not in alone and node.lineno == node.end_lineno:
                line = lines[node.lineno - 1].encode()
                assert line[node.col_offset : node.end_col_offset].decode() in scanned, (file, node.lineno)
