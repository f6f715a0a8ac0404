"""What a typed line may have been, had no other player's key landed in it."""

from itertools import chain, combinations, islice

MOST_READINGS = 256


def without_doubtful_keys(text: str, doubtful: str) -> list[str]:
    """The line with some of its `doubtful` characters left out, the fewest first: *éléphant* needs two of its own."""
    places = [place for place, character in enumerate(text) if character in doubtful]
    every_choice = chain.from_iterable(combinations(places, count) for count in range(len(places)))
    readings = (
        "".join(character for place, character in enumerate(text) if place in kept or place not in places)
        for kept in islice(every_choice, MOST_READINGS)
    )
    return sorted(dict.fromkeys(readings), key=len, reverse=True)
