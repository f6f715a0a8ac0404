"""Teaching Texto with one card that counts for nothing."""

from voice_game.events import Called, Cleared
from voice_game.games.texto import COLOURS, Call
from voice_game.host.dialogue.questions import leave_time_to_read
from voice_game.host.dialogue.requests import Answered, Get, Play, Race, Refused, Stuck, Talk, TimeUp, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.host.texto.calling import RACE_TIME, words_of_call
from voice_game.host.texto.floor import Contest

PRACTICE_TIME = 15  # seconds


def practise(setup: Setup) -> Talk[None]:
    if setup.settings.own_cards:  # whoever has the box knows the game
        return
    phrases = setup.phrases
    call = Call(*phrases.practice_call)
    race = Race(call, (PRACTICE_TIME if setup.hears else RACE_TIME) * (setup.settings.patience or 1))
    label = phrases.category(call.category, young=setup.settings.young)
    card = Called(call.category, label, call.letter, COLOURS[0], letters="", stake=0, turns_left=0)
    yield say("practice_card", call=words_of_call(call, setup, young=setup.settings.young)).but(reveal=card, then=race)
    rule = phrases.text("rule_calm" if setup.settings.together or setup.settings.turns else "rule_race")
    contest = Contest(setup, counts=False)
    hint = setup.kit.to_hint_at(call, (), (yield Get.DICE))
    while True:
        match (yield from contest.next_outcome(race)):
            case Answered([claim, *_]) if claim.word:
                yield Play("win")
                yield Cleared()
                yield remark("practice_won", word=phrases.decent(claim.word), rule=rule)
                yield from leave_time_to_read(setup)
                return
            case Answered():
                yield remark("practice_again", wait=False)
            case Refused("wrong_letter"):
                yield remark("wrong_letter", wait=False)
            case Stuck("hint") if hint.clue:
                yield remark("clue", wait=False, clue=hint.clue)
            case TimeUp() | Stuck("hint" | "no_idea"):
                yield Cleared()
                yield remark("practice_missed", word=hint.word, rule=rule)
                yield from leave_time_to_read(setup)
                return
