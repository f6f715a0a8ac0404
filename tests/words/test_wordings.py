"""The templates of what players say, and the clues for hints."""

import tomllib
from pathlib import Path
from random import Random

import pytest

from voice_game.basics.errors import Problem
from voice_game.games.settings import Settings
from voice_game.games.texto_calls import Calls
from voice_game.host.dialogue.commands import Commands
from voice_game.host.dialogue.phrases import Phrases
from voice_game.words.folding import fold, tokens
from voice_game.words.language import languages, load_language
from voice_game.words.lexicon import load_lexicon
from voice_game.words.templates import Templates

RELEASED = tomllib.loads((Path(__file__).parent / "released_wordings.toml").read_text("utf-8"))
LISTS = dict.fromkeys(["small_words", "determiners", "clause_openers", "negations"], "") | {"before": [], "after": []}


def templates(**requests):
    return Templates(LISTS | {"parts": {"it": "(it|that)"}, "requests": requests}, {"replies": {"go": ["on"]}}, tokens)


def test_a_template_has_optional_words_alternatives_parts_and_slots():
    made = templates(skip=["skip [<it>]", "{player} (passes|skips)"], go=["go", "<skip> now"])
    assert sorted(made.request("skip")) == ["skip", "skip it", "skip that", "{player} passes", "{player} skips"]
    assert "skip that now" in made.request("go")
    assert made.reply("go") == ["on", *made.request("go")]


@pytest.mark.parametrize(("template", "reason"), [("skip (it|that", "brackets"), ("skip <this>", "no part")])
def test_a_mistake_in_a_template_gets_one_sentence(template, reason):
    with pytest.raises(Problem, match=reason):
        templates(skip=[template]).request("skip")


@pytest.mark.parametrize("code", RELEASED)
def test_every_released_wording_keeps_its_meaning(code):
    phrases = Phrases(load_language(code))
    commands, lost = Commands(phrases, {"Zoe": ["Zoe"]}).choices, []
    anytime = set(RELEASED[code]) & set(phrases.language.templates.requests) - {"host"}
    anytime -= {"again", "texto", "picto", "children", "memory", "short", "easy", "hard"}  # these were only replies
    for name, wordings in RELEASED[code].items():
        tables = [phrases.choices(name) | phrases.choices_of(name, {"Zoe": ["Zoe"]}), *[commands] * (name in anytime)]
        for wording in wordings:
            meanings = [table.meaning(phrases.language.tokens(wording.format("Zoe"))) for table in tables]
            lost += [(name, wording)] * any(not meaning or meaning.name != name for meaning in meanings)
    assert lost == []


@pytest.mark.parametrize("code", languages())
def test_every_call_has_a_hint_that_does_not_give_its_word_away(code):
    lexicon = load_lexicon(load_language(code))[0]
    calls, language = Calls(lexicon, bool), lexicon.language
    written = language.written_words
    for category, clues in language.clues.items():
        known = {entry.name for entries in calls.answers(category).values() for entry in entries}
        assert set(clues) <= known
        assert not [word for word, clue in clues.items() if set(written(word)) <= set(written(clue))]
    for call in calls.supply(Settings()):
        hint = calls.to_hint_at(call, (), Random(0))
        assert hint.clue or hint.first_letters
        assert fold(hint.word).startswith(call.letter.lower()) and hint.first_letters != fold(hint.word).upper()
