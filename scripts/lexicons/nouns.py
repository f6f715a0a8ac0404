"""Open data for the categories of common nouns, from WordNet."""

import re
from collections.abc import Iterator

from spelling import key
from wordfreq import zipf_frequency
from wordnet import WordNet

from voice_game.words.entries import Entry, Form, Level

ROOTS = {
    "animal": ["animal.1"],
    "food": ["food.1", "food.2", "edible fruit.1"],
    "plant": ["plant.2"],
    "object": ["artifact.1"],
    "profession": [
        *("worker.1", "professional.1", "creator.2", "scientist.1", "entertainer.1", "businessperson.1", "engineer.1"),
        *("leader.1", "communicator.1", "official.1", "lawman.1", "expert.1", "farmer.1", "athlete.1"),
    ],
}
KNOWN_ZIPF = 2.0
WELL_KNOWN_ZIPF = 3.0
PLURAL_ZIPF = 1.5
# Listed by WordNet or made by rule, but archaic or mainly another word.
FALSE_PLURALS = {"axes", "bases", "dive", "fora", "imagines", "pease", "samen", "termini", "tori"}
PLAIN_SPELLING = re.compile(r"[A-Za-z][a-z']+([ -][A-Za-z][a-z']+)*")  # no digits, initials or abbreviations


def nouns(wordnet: WordNet, category: str) -> Iterator[Entry]:
    """One entry a lemma. The lemmas of a synset are not made aliases: too many of them are obscure senses."""
    synsets = wordnet.below(ROOTS[category])
    for offset in sorted(synsets):
        for position, lemma in enumerate(wordnet.synset(offset).lemmas):
            if len(lemma) < 3 or not PLAIN_SPELLING.fullmatch(lemma):
                continue
            word = lemma.lower()
            if " " in lemma or "-" in lemma:
                if _is_plausible_phrase(wordnet, word, is_usual_name=position == 0):
                    yield Entry((Form(lemma),), Level.RARE)
            elif (zipf := zipf_frequency(word, "en")) >= KNOWN_ZIPF:
                # A capitalised lemma (Hereford, Jonathan) owes its frequency to the place or the person.
                well_known = zipf >= WELL_KNOWN_ZIPF and lemma == word and wordnet.mainly_means(word, synsets)
                yield Entry((Form(lemma),), Level.KNOWN if well_known else Level.RARE)


def _is_plausible_phrase(wordnet: WordNet, phrase: str, *, is_usual_name: bool) -> bool:
    """wordfreq cannot score a phrase, so ask that it was seen in a corpus, or is a usual name in plain words."""
    words = re.split("[ -]", phrase)
    if wordnet.uses[phrase]:
        return len(words) <= 3
    return is_usual_name and len(words) == 2 and all(zipf_frequency(w, "en") >= WELL_KNOWN_ZIPF for w in words)


def with_irregular_plurals(wordnet: WordNet, entries: list[Entry]) -> list[Entry]:
    """Add the plurals that the game cannot make, unless another entry has that form."""
    taken = {key(form.written) for entry in entries for form in entry.forms}
    result = []
    for entry in entries:
        forms = list(entry.forms)
        for plural in (p for form in entry.forms if not form.spoken for p in _irregular_plurals(wordnet, form.written)):
            if key(plural) not in taken:
                taken.add(key(plural))
                forms.append(Form(plural))
        result.append(entry._replace(forms=tuple(forms)))
    return result


def _irregular_plurals(wordnet: WordNet, noun: str) -> Iterator[str]:
    start, space, head = noun.rpartition(" ")
    plurals = list(wordnet.irregular_plurals.get(head, []))
    if head.endswith("man"):  # WordNet leaves these to a rule; the frequency test below stops "caimen"
        plurals.append(head.removesuffix("man") + "men")
    regular = {head, head + "s", head + "es", head.removesuffix("y") + "ies"}
    for plural in plurals:
        zipf = zipf_frequency(plural, "en")
        # A "plural" that is a noun of its own (dive for diva, cola for colon) would award cards for the wrong word.
        other_word = plural in wordnet.senses and plural not in {"men", "teeth"}
        if plural not in regular | FALSE_PLURALS and plural.isalpha() and zipf >= PLURAL_ZIPF and not other_word:
            yield start + space + plural
