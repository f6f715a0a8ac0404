"""Two synthetic voices that talk without a break."""

import numpy as np

UNDER = 10 ** (-10 / 20)
SENTENCES = [
    "we drove down to the coast on Saturday and it rained the whole way there",
    "my sister says that the new neighbours have painted their kitchen yellow",
    "somebody ought to ring the plumber before the weekend or we shall have no hot water",
    "they were going to meet us at the station but their train was two hours late",
    "I left the shopping in the hall because there was nowhere else to put it",
]


def chatter(synthesiser):
    """As loud as a clip of speech is."""
    one, other = (
        np.concatenate([synthesiser.clip(sentence, 1.0, voice) for sentence in SENTENCES[::order]])
        for voice, order in (("m7", 1), ("f2", -1))
    )
    both = one + np.resize(other, len(one))
    return both * synthesiser.clip("elephant", 1.0, "m3").std() / both.std()
