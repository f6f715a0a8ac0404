"""Imports point one way, and the rules touch nothing outside themselves."""

import ast
from pathlib import Path

import pytest

import voice_game

PACKAGE = Path(voice_game.__file__).parent
LAYERS = [
    {"__main__"},
    {"cli"},
    {"screens"},
    {"host"},
    {"referee", "speaking", "games"},
    {"hearing"},
    {"words"},
    {"audio"},
    {"files", "networks"},
    {"errors", "__init__"},
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}
IMPURE = {
    "os",
    "sys",
    "time",
    "datetime",
    "pathlib",
    "threading",
    "numpy",
    "voice_game.audio",
    "voice_game.basics.files",
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("part", sorted({path.stem for path in PACKAGE.iterdir()} - {"__pycache__"}))
def test_imports_point_one_way(part):
    for path in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]:
        others = {name.split(".")[1] for name in imports(path) if name.startswith("voice_game.")} - {part}
        assert not {other for other in others if DEPTH[other] <= DEPTH[part]}, path


def test_the_rules_have_no_audio_clock_or_files():
    for path in PACKAGE.glob("games/*.py"):
        assert not [name for name in imports(path) if any(f"{name}.".startswith(f"{bad}.") for bad in IMPURE)], path
