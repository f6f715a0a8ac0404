"""What each category is made of."""

from voice_game.words.entries import Entry, Form, Level

from . import names, nouns, places
from .merge import merge
from .wordnet import WordNet

SOURCES = {
    "celebrity": "model-written entries",
    "film_tv": "model-written entries",
    "animal": "WordNet 3.0, wordfreq, model-written edits",
    "food": "WordNet 3.0, wordfreq, model-written edits",
    "first_name": "Faker, mimesis, wordfreq, model-written edits",
    "object": "WordNet 3.0, wordfreq, model-written edits",
    "profession": "WordNet 3.0, mimesis, wordfreq, model-written edits",
    "city": "GeoNames, WordNet 3.0, wordfreq, model-written edits",
    "country": "Unicode CLDR, model-written edits",
    "plant": "WordNet 3.0, wordfreq, model-written edits",
}


def entries(category: str, wordnet: WordNet) -> list[Entry]:
    lists = {  # generators, so only the one that is wanted does any work
        "first_name": names.first_names(wordnet),
        "profession": names.job_titles(),
        "city": places.cities(wordnet),
        "country": places.countries(),
    }
    # Frequency cannot tell a famous name from a common word, so it is the add file that says which are well known.
    listed = [Entry((Form(name),), Level.RARE) for name in lists.get(category, ())]
    if category not in nouns.ROOTS:
        return merge(category, listed)
    return nouns.with_irregular_plurals(wordnet, merge(category, [*nouns.nouns(wordnet, category), *listed]))
