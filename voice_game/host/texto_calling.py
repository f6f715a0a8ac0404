"""What the host says of a Texto card: its call, and what became of it."""

from voice_game.audio.clock import RATE
from voice_game.events import Called, Cleared, Menu, Option, Won
from voice_game.games.texto import Call, Reason, Ruled, Texto
from voice_game.host.asking import ask
from voice_game.host.interruptions import pause
from voice_game.host.requests import Say, Talk
from voice_game.host.table import Table
from voice_game.referee.choices import Choices, Meaning
from voice_game.words.verdict import Fit, judge_written


def ask_for_call(table: Table) -> Talk[Call]:
    """With the table's own cards (H11)."""
    phrases = table.phrases
    wordings = {
        Meaning(category, letter): [
            f"{name} {way}" for name in phrases.category_names(category) for way in [letter, *ways]
        ]
        for category in table.words().entries
        for letter, ways in phrases.letters.items()
    }
    table.room.show(menu := Menu(tuple(Option(*call, texts[0]) for call, texts in wordings.items())))
    while not (call := (yield from ask(table, table.say("flip"), Choices(table.language, wordings)))):
        table.room.show(Cleared())
        yield from pause(table, table.say("paused"))
        table.room.show(menu)
    return Call(*call)


def make_call(table: Table, state: Texto, *, opening: bool) -> Talk[None]:
    """It ends on the letter, with a cue in front that is no answer (H2)."""
    phrases = table.phrases
    category, letter = state.call
    young = table.settings.young
    cues = (
        cue
        for cue in phrases.cues(letter, young=young)
        if judge_written(table.words(), *state.call, cue).fit != Fit.FITS
    )
    cue = next(cues, None)
    before = [] if opening else [phrases.text("go_on")]
    before += [phrases.text("last_card")] * (opening and len(state.deck) == 2 < len(state.turns) + 2)
    before += [phrases.text("stake", cards=phrases.counted("cards", state.stake))] * (opening and state.stake > 1)
    phrase = "call" if not cue else "call_with_sound" if young else "call_with_cue"
    label = phrases.category(category)
    text = " ".join([*before, phrases.text(phrase, category=label, cue=cue, letter=letter)])
    colour, letters = state.deck[1].colour, "" if state.own_call else state.deck[0].letters
    called = Called(category, label, letter, colour, letters, state.stake, len(state.deck) - 1)
    yield Say(phrases.line("calling", call=text), reveal=called, meanwhile=table.race_vocabulary)


def announce_win(table: Table, ruled: Ruled, stake: int, lead: int | None) -> Talk[None]:
    assert ruled.player
    word, cards = _decent(table, ruled.word), table.phrases.counted("cards", stake)
    table.caption(ruled.word or "", ruled.player)
    table.room.show(Won(ruled.player, word, stake, round(1000 * lead / RATE) if lead else None))
    yield table.say(
        "won" if stake == 1 else "won_more", word=word, player=table.seating.name(ruled.player), cards=cards
    )


def announce_no_win(table: Table, reason: Reason, example: str | None) -> Talk[None]:
    if reason in (Reason.TIE, Reason.OVERTURNED):
        yield table.say("tie" if reason == Reason.TIE else "nobody_takes_it")
        return
    ending = table.phrases.text("time_up" if reason == Reason.TIMEOUT else "skipped")
    hint = table.phrases.text("example", word=example) if example else ""
    yield table.say("with_example" if example else "without_example", ending=ending, example=hint)


def announce_fastest(table: Table, state: Texto) -> Talk[None]:
    if timed := [(r.seconds, r.player, r.word) for _, r in state.turns if r.player and r.seconds is not None]:
        seconds, player, word = min(timed, key=lambda each: each[0])
        name, time = table.seating.name(player), table.phrases.decimal(seconds)
        yield table.remark("fastest", player=name, word=_decent(table, word), seconds=time)


def _decent(table: Table, word: str | None) -> str:
    sayable = word and not table.language.is_obscene(table.language.tokens(word))
    return word if word and sayable else table.phrases.label("that_word")
