"""homophones.txt: spellings that the recogniser cannot tell from a word of some list."""

from collections import defaultdict
from collections.abc import Iterator

from files import read_entries
from sources import Sources

from voice_game.words.lexicon import CATEGORIES

LEAST_ZIPF = 3.0  # of a word that is in no list
INFLECTION_ZIPF = 2.0  # of a listed word's other forms
SMALL_WORDS = 60  # the commonest, which are never heard as an answer


def homophones(sources: Sources) -> list[str]:
    obscene = set(sources.lines("obscene"))
    groups = [set(map(str.strip, line.split(";"))) - obscene for line in sources.lines("homophones")]
    groups += _dictionary_groups(sources)
    groups = [group for group in groups if len(set(map(sources.language.tokens, group))) > 1]
    return sorted({"; ".join(sorted(group)) for group in groups if not any(group < other for other in groups)})


def _dictionary_groups(sources: Sources) -> Iterator[set[str]]:
    settings, language, zipf = sources.settings("homophones"), sources.language, sources.zipf
    listed = {word for text in _listed_texts(sources) for word in language.written_words(text)}
    unwanted = {*sources.lines("obscene"), *sources.removed("homophones")}
    unwanted.update(sources.lines("talk")[: settings.get("small_words", SMALL_WORDS)])
    least = settings.get("least_zipf", LEAST_ZIPF)
    sounds = {
        word: {row.sound for row in rows}
        for word, rows in sources.dictionary.items()
        if word.isalpha() and (word in listed or rows[0].lemma in listed or zipf(word) >= least)
    }
    by_fold, by_sound = defaultdict(list), defaultdict(set)
    for word in sounds:
        by_fold[language.tokens(word)].append(word)
    for word, said in sounds.items():
        # The game looks words up folded. So a word must not lend its homophones to another that folds alike.
        rivals = [other for other in by_fold[language.tokens(word)] if sounds[other] != said]
        shadowed = any(other in listed or zipf(other) > zipf(word) - 1 for other in rivals)
        used = word in listed or zipf(word) >= INFLECTION_ZIPF
        long_enough = len(word) > 1 or settings.get("letters")
        if len(said) == 1 and long_enough and used and not shadowed and word not in unwanted:
            by_sound[min(said)].add(word)
    for group in by_sound.values():
        if any(group - {word, language.plural(word)} for word in group & listed):  # the game makes plurals itself
            yield group


def _listed_texts(sources: Sources) -> Iterator[str]:
    paths = [*map(sources.path, CATEGORIES), *sources.folder.glob("picto/*.txt")]
    yield from (form.written for path in paths for entry in read_entries(path) for form in entry.forms)
    if sources.settings("homophones").get("replies", True):
        yield from sources.language.table("replies")["numbers"]
        yield from sources.language.templates.all_wordings()
