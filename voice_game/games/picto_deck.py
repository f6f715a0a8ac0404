"""Drawing a Picto Rush list, and choosing the boxes to ask for."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from voice_game.words.picto_cards import COLOURS

WORDS_A_COLOUR = 5  # on one card
CARDS_A_ROUND = 4
FULL_LIST = WORDS_A_COLOUR * CARDS_A_ROUND

Deck = Mapping[str, Sequence[str]]  # each colour's words, card by card


def draw(
    deck: Deck,
    seed: int,
    earlier: Sequence[Sequence[str]],
    colour: str,
    length: int,
    easy: Collection[str] = (),
    stale: Collection[str] = (),
) -> tuple[str, ...]:
    """One colour's words from the shuffled pile: `easy` ones first, `stale` ones last, none from an `earlier` list."""
    pile = list(range(len(deck[colour]) // WORDS_A_COLOUR))
    Random(seed).shuffle(pile)
    top = CARDS_A_ROUND * len(earlier) % len(pile)
    seen = {word for words in earlier for word in words}

    def words_of(colour: str) -> list[str]:
        cards = (deck[colour][card * WORDS_A_COLOUR :][:WORDS_A_COLOUR] for card in pile[top:] + pile[:top])
        return [word for card in cards for word in card]

    # A list is always of one colour, because words that sound alike are kept in different colours.
    for each in (colour, *COLOURS):
        if len(fresh := [word for word in words_of(each) if word not in seen]) >= length:
            return tuple(sorted(fresh, key=lambda word: (word not in easy, word in stale))[:length])
    return tuple(words_of(colour)[:length])


def spread_boxes(words: int, drawers: int, each: int, dice: Random) -> tuple[int, ...]:
    """Boxes in asking order. The list is cut into `each` stretches, and every drawer gets a box from each."""
    edges = [1 + words * stretch // each for stretch in range(each + 1)]
    picks = [dice.sample(range(edges[stretch], edges[stretch + 1]), drawers) for stretch in range(each)]
    hands = [dice.sample(hand, each) for hand in zip(*picks, strict=True)]
    return tuple(box for turn in zip(*hands, strict=True) for box in turn)
