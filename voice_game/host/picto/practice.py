"""Teaching Picto Rush with three words and one question, which count for nothing."""

from voice_game.host.dialogue.questions import leave_time_to_read
from voice_game.host.dialogue.requests import Play, ReadList, Rehearse, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.host.picto.quiz import listening_for_the_word
from voice_game.referee.quiz import Judgement

BOX = 2
PRACTICE_TIME = 8  # seconds


def practise(setup: Setup) -> Talk[None]:
    if setup.settings.own_picto_cards:  # whoever has the box knows the game
        return
    words = tuple(setup.phrases.practice_words)
    reading = ReadList(words, max(1.0, setup.settings.pace), setup.settings.numbered)
    listen = listening_for_the_word(words, BOX).but(seconds=PRACTICE_TIME, exact=False, keys="reply")
    yield Rehearse(reading)
    yield remark("practice_list")
    yield from leave_time_to_read(setup)
    yield reading
    yield say("practice_question", box=BOX).but(then=listen)
    reply = yield listen
    if reply and reply.meaning == Judgement.RIGHT:
        yield Play("win")
        yield remark("practice_right")
    else:
        yield remark("practice_wrong", word=words[BOX - 1])
    yield from leave_time_to_read(setup)
