"""How the Picto Rush quiz judges real recordings of nouns, dealt into lists of twenty, in a simulated room.
Also which recordings are taken for a bell.

python scripts/bench/quiz.py RECORDINGS [--under nouns] [--seed N]
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

from recordings import Clip, in_the_room, read_clips

from voice_game.audio.clock import BLOCK
from voice_game.cli.wiring.models import open_recogniser
from voice_game.games.picto_deck import FULL_LIST
from voice_game.hearing.bell import BellListener
from voice_game.hearing.ear import Ear
from voice_game.referee.quiz import Judgement, Quiz
from voice_game.words.entries import Entry, Form
from voice_game.words.folding import fold
from voice_game.words.language import load_language
from voice_game.words.lexicon import load_lexicon
from voice_game.words.picto_cards import picto_cards


def rings(clip: Clip) -> int:
    sound, listener = in_the_room(clip, 0), BellListener()
    return sum(listener.hear(at, sound[at : at + BLOCK]) is not None for at in range(0, len(sound) - BLOCK, BLOCK))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--under", default="nouns", help="the subfolder to take words from")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    language, recogniser = load_language("en"), open_recogniser("en")
    lexicon = load_lexicon(language)[0]
    deck = [entry for entries in picto_cards(language).values() for entry in entries]
    in_deck = {fold(form.written): entry for entry in deck for form in entry.forms}
    clips = [clip for clip in read_clips(args.recordings) if args.under in clip.path.parts]
    Random(args.seed).shuffle(clips)
    by_entry = {in_deck.get(fold(clip.text), Entry((Form(clip.text),))): clip for clip in clips}
    entries = list(by_entry)
    right: Counter[Judgement] = Counter()
    other: Counter[Judgement] = Counter()
    for first in range(0, len(entries), FULL_LIST):
        listed = entries[first : first + FULL_LIST]
        quiz = Quiz(lexicon, listed, deck)
        for box, entry in enumerate(listed, 1):
            sound, ear = in_the_room(by_entry[entry], box + args.seed)[:, None], Ear(recogniser)
            ear.listen_for(quiz.vocabulary, hurried=False)
            blocks = range(0, len(sound) - BLOCK, BLOCK)
            heard = list(
                filter(None, [*(ear.hear(frame, sound[frame : frame + BLOCK]) for frame in blocks), ear.close()])
            )
            for asked in range(1, len(listed) + 1):
                judgements = (quiz.judge_heard(asked, utterance) for utterance in heard)
                judgement = next((each for each in judgements if each != Judgement.TALK), Judgement.TALK)
                judgement = Judgement.UNSURE if judgement == Judgement.UNLISTED else judgement
                (right if asked == box else other)[judgement] += 1
    for name, counts in (("the right word", right), ("another word of the list", other)):
        shares = ", ".join(
            f"{each.name.lower()} {100 * counts[each] / counts.total():.1f}%"
            for each in sorted(counts, key=lambda each: each.value)
        )
        print(f"{name} [{counts.total()}]: {shares}")
    for kind in ("bell", "sound", "sentence", "background"):
        rung = [rings(clip) for clip in read_clips(args.recordings) if clip.kind == kind]
        print(f"{kind}: {sum(map(bool, rung))} of {len(rung)} taken for a bell, {sum(rung)} times")


if __name__ == "__main__":
    main()
