"""What the recogniser may hear. Wrong words are always included, or it would hear a right answer in anything."""

from collections.abc import Iterable
from string import ascii_uppercase

from voice_game.hearing.utterance import Vocabulary
from voice_game.words.entries import Level
from voice_game.words.folding import Tokens
from voice_game.words.language import COMMON_TALK, Language
from voice_game.words.lexicon import Lexicon

ANSWER_WEIGHT = {Level.RARE: 1, Level.KNOWN: 4, Level.EASY: 8}
ASKED_FOR_WEIGHT = 12
PADDING_WEIGHT = 4


def talk_weights(language: Language) -> dict[Tokens, int]:
    weights = {(word,): 8 if rank < 300 else 4 if rank < COMMON_TALK else 2 for word, rank in language.talk.items()}
    return dict.fromkeys(sorted(language.lead_ins), PADDING_WEIGHT) | weights


def race_vocabulary(lexicon: Lexicon, also: Iterable[Tokens] = ()) -> Vocabulary:
    """Every answer of every category, everyday talk, and `also` the commands and names."""
    paddings = [lexicon.language.padding_for(letter) for letter in ascii_uppercase]
    said_round_answers = sorted({phrase for each in paddings for phrase in each.before | each.after})
    weights = dict.fromkeys(said_round_answers, PADDING_WEIGHT) | talk_weights(lexicon.language)
    for senses in lexicon.senses.values():
        for sense in senses:
            singular, *plurals = lexicon.sayings(sense)
            weights[singular] = max(weights.get(singular, 0), ANSWER_WEIGHT[sense.entry.level])
            if sense.entry.level > Level.RARE:
                for plural in plurals:
                    weights.setdefault(plural, 1)
    for extra in sorted({*zip(lexicon.language.adjectives | lexicon.language.honorifics), *lexicon.language.regions}):
        weights.setdefault(extra, 1)
    asked_for = dict.fromkeys(also, ASKED_FOR_WEIGHT)
    return Vocabulary(weights | asked_for, tuple(asked_for))
