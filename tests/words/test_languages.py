"""Every language has all that English has, and the code asks for nothing more."""

import ast
import plistlib
import shutil
import sys
from pathlib import Path
from string import Formatter

import pytest
from party import ANA, Party

import voice_game
from voice_game.basics.errors import Problem
from voice_game.events import Called
from voice_game.games.settings import Settings
from voice_game.games.texto_calls import Calls
from voice_game.host.dialogue.commands import ABOUT_A_PLAYER, IN_PLACE, INTERRUPTING, Commands
from voice_game.host.dialogue.options import SWITCHES, option_choices
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.players.naming import short_name
from voice_game.screens.web.server import STATIC
from voice_game.screens.web.wording import PICTURES
from voice_game.words import language as language_module
from voice_game.words.entries import read_entries
from voice_game.words.folding import fold
from voice_game.words.language import LOCALE_VARIABLES, Language, languages, load_language, system_language
from voice_game.words.lexicon import CATEGORIES, load_lexicon
from voice_game.words.picto_cards import COLOURS
from voice_game.words.verdict import Fit, judge_written

ENGLISH = load_language("en")
TABLES = sorted(path.stem for path in ENGLISH.folder.glob("*.toml") if path.stem not in ("hints", "respellings"))
OTHERS = [code for code in languages() if code != "en"]
# Tables whose keys or placeholders are each language's own. Notices have a test of their own.
FREE = {("phrases", "cues"), ("phrases", "notices"), ("language", "first_sounds"), ("language", "letter_sounds")}
FREE |= {("requests", "parts"), ("language", "abbreviations")}
FREE |= {("phrases", "sound_cues", "H")}  # it may have no sound
SECTIONS = {
    "text": "lines",
    **dict.fromkeys(["wordings", "choices", "choices_of"], "replies"),
    "label": "labels",
}


def placeholders(text):
    return frozenset(name for _, name, _, _ in Formatter().parse(text) if name is not None)


def gaps(english, other, where):
    """Where `other` falls short."""
    if isinstance(english, dict):
        for name, value in english.items():
            if name not in other:
                yield (*where, name)
            elif (*where, name) not in FREE:
                yield from gaps(value, other[name], (*where, name))
        return
    ours, theirs = ([value] if isinstance(value, str) else value for value in (english, other))
    if isinstance(ours, list) and all(isinstance(text, str) for text in ours):
        wanted = set(map(placeholders, ours))
        blank = any(ours) and not any(theirs) and where[0] != "language"
        if blank or not set(map(placeholders, theirs)) <= wanted:
            yield where
    elif isinstance(ours, list) and all(isinstance(row, dict) for row in ours):
        for row, twin in zip(ours, [*theirs, *[{}] * len(ours)], strict=False):
            yield from gaps(row, twin, where)


@pytest.fixture(scope="module", params=languages())
def words(request):
    lexicon, complaints = load_lexicon(load_language(request.param))
    assert not complaints
    return lexicon


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("code", OTHERS)
def test_a_language_lacks_nothing_that_english_has(code, table):
    assert not list(gaps(ENGLISH.table(table), load_language(code).table(table), (table,)))


@pytest.mark.parametrize(
    "other", [{}, {"won": "{word}!"}, {"won": ["{word}, {player}!", "{word}, {joueur}!"]}, {"won": []}]
)
def test_a_missing_phrase_or_placeholder_is_noticed(other):
    assert list(gaps({"won": "{word}, {player}!"}, other, ("lines",))) == [("lines", "won")]


@pytest.mark.parametrize("code", OTHERS)
def test_notices_leave_out_the_programs_english(code):
    notices = load_language(code).table("phrases")["notices"]
    for kind in ENGLISH.table("phrases")["notices"]:
        assert "{detail}" not in notices[kind]


def problems_in_the_code():
    for path in Path(voice_game.__file__).parent.rglob("*.py"):
        for call in (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)):
            if ast.unparse(call.func) in ("Problem", "Mute", "WrongFlag", "super().__init__") and call.args[1:]:
                yield from ((kind, {each.arg for each in call.keywords}) for kind in constants(call.args[1]))


@pytest.mark.parametrize("code", languages())
def test_a_problem_gives_all_the_facts_that_its_notice_needs(code):
    phrases, problems = Phrases(load_language(code)), list(problems_in_the_code())
    assert len(problems) > 5
    for kind, facts in problems:
        notice = phrases.notice(Problem("English", kind, **dict.fromkeys(facts, "this")))
        assert (notice == "English") == (code == "en")


def constants(node):
    if isinstance(node, ast.IfExp):
        return constants(node.body) + constants(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def keys_in_the_code():
    for path in Path(voice_game.__file__).parent.rglob("*.py"):
        for call in (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)):
            name, owner = getattr(call.func, "attr", None), ast.unparse(getattr(call.func, "value", call.func))
            if owner in ("say", "remark"):
                yield from (("lines", key) for key in constants(call.args[0]))
            elif owner == "Listen" and call.args and isinstance(call.args[0], ast.Tuple):
                yield from (("replies", key) for reply in call.args[0].elts for key in constants(reply))
            elif name in SECTIONS and owner.endswith("phrases"):
                given = call.args if name == "choices" else call.args[:1]
                yield from ((SECTIONS[name], key) for argument in given for key in constants(argument))
            elif owner == "Complaint":
                yield from (("notices", key) for key in constants(call.args[1]))
    yield from (("replies", key) for key in (*IN_PLACE, *INTERRUPTING, *ABOUT_A_PLAYER, *SWITCHES))


def test_every_key_that_the_code_names_exists():
    sections = ENGLISH.table("phrases") | {"replies": ENGLISH.templates.requests | ENGLISH.templates.replies}
    used = set(keys_in_the_code())
    assert len(used) > 150
    assert not {(section, key) for section, key in used if key not in sections[section]}


def test_every_phrase_that_has_a_picture_exists_and_so_does_the_picture():
    assert set(PICTURES) <= set(ENGLISH.table("phrases")["lines"])
    assert {f"{name}.svg" for name in PICTURES.values()} <= {path.name for path in (STATIC / "pictures").iterdir()}


def test_each_command_and_option_means_only_itself(words):
    party = Party(words)
    for choices in (option_choices(party.keeper.setup), Commands(party.phrases, {"Zoe": ["Zoe"]}).choices):
        for meaning, wordings in choices.wordings.items():
            assert [each for each in wordings if choices.meaning(words.language.tokens(each)) != meaning] == [], meaning


def test_every_short_name_can_sit_with_all_the_others(words):
    party = Party(words, synthesiser=object())
    keeper = party.keeper
    for _ in range(keeper.seats.capacity):
        keeper.reseat(keeper.seats.adding(short_name(keeper.setup)), ())
    assert len(set(keeper.seats.players)) == 8


def test_every_category_can_be_dealt_and_the_deck_is_whole(words):
    calls = Calls(words, bool)
    for category in CATEGORIES:
        assert len(calls.supply(Settings(categories=(category,)))) >= 5, category
    deck = [read_entries(words.language.folder / "picto" / f"{colour}.txt")[0] for colour in COLOURS]
    assert [len(colour) for colour in deck] == [300] * 4
    assert len({fold(entry.name) for colour in deck for entry in colour}) == 1200


def test_the_demonstration_gives_real_answers(words):
    script = words.language.table("demo")
    for answer in script["answers"]:
        assert judge_written(words, script["category"], fold(answer)[0].upper(), answer).fit == Fit.FITS


def test_a_new_language_is_only_a_folder(tmp_path, monkeypatch):
    shutil.copytree(ENGLISH.folder, tmp_path / "xx")
    phrases = tmp_path / "xx" / "phrases.toml"
    phrases.write_text(phrases.read_text("utf-8").replace("wins, with", "venkas, kun"), "utf-8")
    monkeypatch.setattr(language_module, "shipped", lambda _: tmp_path)
    monkeypatch.setenv("LANGUAGE", "xx_YY")

    def script(p):
        yield Called
        p.say(ANA, p.answer())
        assert "venkas" in (yield "winner").text

    Party(load_lexicon(Language(system_language()))[0]).play(script, calls="B")


@pytest.fixture
def no_locale(monkeypatch, tmp_path):
    for variable in LOCALE_VARIABLES:
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LC_MESSAGES": "fr_BE@euro", "LC_ALL": ""}, "fr"),
        ({"LANGUAGE": "tlh:fr:en", "LC_ALL": "en_US"}, "fr"),
        ({"LANG": "tlh_US"}, "en"),
        ({"LANG": "../fr"}, "en"),
    ],
)
def test_the_default_language_is_the_systems(no_locale, monkeypatch, variables, code):
    for variable, value in variables.items():
        monkeypatch.setenv(variable, value)
    assert system_language() == code


@pytest.mark.skipif(sys.platform == "win32", reason="Windows is asked instead")
def test_with_no_variables_a_macs_preferences_decide(no_locale, tmp_path):
    assert system_language() == "en"
    preferences = tmp_path / "Library" / "Preferences" / ".GlobalPreferences.plist"
    preferences.parent.mkdir(parents=True)
    preferences.write_bytes(plistlib.dumps({"AppleLanguages": ["fr-FR", "en-GB"]}, fmt=plistlib.FMT_BINARY))
    assert system_language() == "fr"
    preferences.write_bytes(b"broken")
    assert system_language() == "en"
