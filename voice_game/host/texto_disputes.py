"""Challenges and corrections in Texto (H8, H9). Each gives back the ruling that should have been made, if any."""

from typing import NamedTuple

import numpy as np

from voice_game.audio.clock import frames
from voice_game.events import Typed
from voice_game.games.texto import Call, Reason, Ruled, Texto
from voice_game.hearing.utterance import Utterance, Vocabulary
from voice_game.host.asking import REPLY_TIME, anyone_objects, ask_who, speaker_of, vote
from voice_game.host.commands import meaning_of
from voice_game.host.requests import Input, Listen, Play, Talk
from voice_game.host.table import Table
from voice_game.host.texto_race import OpenCard, Try
from voice_game.referee.choices import Meaning
from voice_game.speaking.synthesiser import PEAK
from voice_game.words.entries import LONGEST_FORM
from voice_game.words.folding import fold
from voice_game.words.verdict import Fit, judge_written

LONGEST_PLAYBACK = frames(4)
DONE_SPELLING = frames(2)
MOST_LETTERS = 30


def dispute_accepted(table: Table, state: Texto, card: OpenCard | None) -> Talk[Ruled | None]:
    ruled = state.turns[-1].ruled
    earlier = {turn.ruled.answer for turn in state.turns[:-1] if turn.ruled.player}
    if ruled.answer and ruled.answer in earlier and table.settings.repeats != "allowed":
        yield table.remark("was_a_repeat", word=ruled.word)
    else:
        result = yield from vote(table, table.say("does_it_count", word=ruled.word))
        if result.split:
            return Ruled(Reason.OVERTURNED, None, ruled.word)
        if result.ayes >= result.noes:
            yield table.remark("it_stands")
            return None
    if card and card.winning and card.winning.ruling and card.winning.ruling.otherwise:
        runner_up = Try(card.winning.ruling.otherwise, card.winning.said)
        if (instead := (yield from card.settle(runner_up))) and instead.answer != ruled.answer:
            return instead
    return Ruled(Reason.OVERTURNED, None, ruled.word)


def correct_player(table: Table, ruled: Ruled, player: str) -> Talk[Ruled | None]:
    name = table.seating.name(player)
    if (yield from anyone_objects(table, table.say("give_it_to", player=name))):
        result = yield from vote(table, table.say("was_it", player=name))
        if result.split:
            return Ruled(Reason.TIE, None, ruled.word, ruled.answer)
        if not result.carried:
            yield table.remark("it_stands")
            return None
    return Ruled(Reason.WON, player, ruled.word, ruled.answer)


class Missed(NamedTuple):
    card: OpenCard
    said: Utterance | Typed
    player: str


def find_missed(table: Table, cards: list[OpenCard], by: str | None) -> Talk[Missed | None]:
    """The challenger's latest try that may have had its card's letter, or failing that their latest of all."""
    player = by or (yield from ask_who(table, table.say("whose_word"), table.seating.players))
    tries = [
        Missed(card, said, player)
        for card in cards
        for said in reversed(card.passed_over)
        if player and player in speaker_of(table, said).could_be
    ]

    def had_the_letter(missed: Missed) -> bool:
        said, language = missed.said, table.language
        guesses = [language.tokens(said.text)] if isinstance(said, Typed) else [g.tokens for g in said.guesses[:5]]
        initials = {core[0][0].upper() for words in guesses for core in language.answer_padding.cores(words)}
        return missed.card.call.letter in initials

    return max(tries, key=had_the_letter, default=None)


def stand_up_for(table: Table, missed: Missed, used: set[str]) -> Talk[Ruled | None]:
    """The host may not know the word, so it plays the player's own voice back, and lets them spell it."""
    card, said, player = missed
    word: str | None = said.text if isinstance(said, Typed) else None
    if isinstance(said, Utterance):
        yield table.remark("playing_back", player=table.seating.name(player))
        sound = said.speech[:LONGEST_PLAYBACK]
        yield Play(sound * (PEAK / max(0.01, float(np.abs(sound).max(initial=0)))), wait=True)
        word = yield from _spell(table, card.call)
    answer = None
    if word:
        word = table.language.text(table.language.written_words(word))[:LONGEST_FORM]
        fit, sense = judge_written(table.words(), *card.call, word, by_sound=table.settings.young)
        answer = fold(sense.entry.name if sense and fit == Fit.FITS else word)
        if table.language.is_obscene(table.language.tokens(word)):
            yield table.remark("it_stands")
            return None
        if fit != Fit.FITS and word[:1].upper() != card.call.letter:
            yield table.remark("not_that_letter", letter=card.call.letter)
            return None
        if answer in used:
            yield table.remark("was_a_repeat", word=word)
            return None
    shown = word or table.phrases.label("that_word")
    result = yield from vote(table, table.say("does_it_count", word=shown))
    if word and result.teaches and fit != Fit.FITS:
        table.teach(card.call.category, word)
    if result.split:
        return Ruled(Reason.OVERTURNED, None, shown)
    if not result.carried:
        yield table.remark("does_not_count")
        return None
    return Ruled(Reason.WON, player, shown, answer)


def _spell(table: Table, call: Call) -> Talk[str | None]:
    """Letter by letter, or typed. Letters are easily misheard, so the table hears the word before it votes."""
    language, choices = table.language, table.phrases.choices("no")
    letters = {fold(way): letter for letter, ways in table.phrases.letters.items() for way in ways}
    vocabulary = Vocabulary(dict.fromkeys([*map(language.tokens, letters), *choices.phrases], 1))
    spelt = ""

    def understand(said: Input) -> str | Typed | Meaning | None:
        if meaning := meaning_of(said, choices):
            return meaning
        if isinstance(said, Typed):
            return None if table.commands.given(said) else said
        return "".join(letters.get(word, "") for word in said.tokens) or None if isinstance(said, Utterance) else None

    yield table.say("spell_it")
    until = table.after(REPLY_TIME)
    while len(spelt) < MOST_LETTERS and (reply := (yield Listen(vocabulary, understand, until))):
        if not isinstance(reply, str):
            return reply.text if isinstance(reply, Typed) else None
        spelt, until = spelt + reply, table.now + DONE_SPELLING
        table.caption(spelt)
    return spelt.lower() if len(spelt) > 1 else None
