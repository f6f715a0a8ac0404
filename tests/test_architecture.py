"""Imports point one way. The rules and the conversations touch nothing outside themselves."""

import ast
import re
from pathlib import Path

import pytest

import voice_game
from voice_game.host.catalogue import GAMES

PACKAGE = Path(voice_game.__file__).parent
LAYERS = ["basics", "audio", "words", "lists", "hearing", "games", "referee", "speaking", "events", "storage", "host"]
LAYERS += ["bots", "screens", "doctor", "cli", "__main__"]
HOST = PACKAGE / "host"
UNDERSTANDING = {HOST / "dialogue" / f"{name}.py" for name in ("understanding", "judges", "name_judge")}  # for the loop
CONVERSATIONS = sorted(set(HOST.rglob("*.py")) - set(HOST.glob("loop/*.py")) - UNDERSTANDING)
PLAIN = ["abc", "collections", "contextlib", "copy", "dataclasses", "decimal", "enum", "functools", "itertools"]
PLAIN += ["math", "operator", "random", "re", "string", "typing", "babel", "msgspec", "rapidfuzz"]
FOR_RULES = [*PLAIN, "voice_game.games", "voice_game.words"]
FOR_CONVERSATIONS = [
    *FOR_RULES,
    "voice_game.basics.errors",
    "voice_game.events",
    "voice_game.referee.choices",
    "voice_game.referee.quiz.Judgement",
    *(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in CONVERSATIONS),
    *(f"voice_game.host.{name}.{name.upper()}" for name in GAMES),
]
KINDS_OF_INPUT = {"Press", "Typed", "Typing", "KeysEnded"}
TOUCH_THE_WORLD = {"open", "print", "input", "read_entries", "load_lexicon", "load_language"}


def nodes(path):
    return ast.walk(ast.parse(path.read_text("utf-8")))


def imports(path):
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def outside(path, allowed):
    """What it imports beyond these, and the calls that it makes to files or the terminal."""
    strays = [name for name in imports(path) if not any(f"{name}.".startswith(f"{each}.") for each in allowed)]
    return strays + [node.id for node in nodes(path) if isinstance(node, ast.Name) and node.id in TOUCH_THE_WORLD]


@pytest.mark.parametrize("part", sorted({path.stem for path in PACKAGE.iterdir()} - {"__pycache__", "__init__"}))
def test_a_package_imports_only_those_before_it(part):
    for path in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]:
        used = {name.split(".")[1] for name in imports(path) if name.startswith("voice_game.")}
        assert used <= set(LAYERS[: LAYERS.index(part) + 1]), path


@pytest.mark.parametrize("path", sorted(PACKAGE.glob("games/*.py")), ids=lambda path: path.name)
def test_the_rules_have_no_audio_clock_or_files(path):
    assert outside(path, FOR_RULES) == []


@pytest.mark.parametrize("path", CONVERSATIONS, ids=lambda path: str(path.relative_to(HOST)))
def test_a_conversation_has_no_audio_files_threads_or_loop_and_no_kinds_of_input(path):
    assert outside(path, FOR_CONVERSATIONS) == []
    assert not KINDS_OF_INPUT & {name.rpartition(".")[2] for name in imports(path)}


def test_the_check_on_conversations_finds_them_and_would_catch_the_loop():
    assert {HOST / "evening.py", HOST / "texto" / "race.py", HOST / "picto" / "quiz.py"} <= set(CONVERSATIONS)
    strays = outside(HOST / "loop" / "reader.py", FOR_CONVERSATIONS)
    assert {"threading", "voice_game.audio.clock.frames", "voice_game.host.loop.keeper.Keeper"} <= set(strays)


def test_a_game_is_named_only_by_its_descriptor_its_cards_and_the_demonstration():
    quoted = re.compile("|".join(f'"{name}"' for name in GAMES))
    naming = {
        path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py") if quoted.search(path.read_text("utf-8"))
    }
    demonstration = {"bots/stacked.py", "cli/arguments.py", "cli/commands/demo.py"}
    assert naming == {f"host/{name}/__init__.py" for name in GAMES} | demonstration | {"words/picto_cards.py"}
