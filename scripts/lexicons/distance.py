"""How unlike two phonemes sound. 1 is a plain mistake; the weights are judged, not fitted."""

import math
from functools import cache

from pronounce import Sounds

# (height, backness) at the start and at the end of each vowel.
VOWELS = {
    "IY": (3.0, 0.0, 3.0, 0.0),
    "IH": (2.3, 0.4, 2.3, 0.4),
    "EY": (1.8, 0.0, 2.6, 0.2),
    "EH": (1.3, 0.2, 1.3, 0.2),
    "AE": (0.4, 0.5, 0.4, 0.5),
    "AH": (1.1, 1.1, 1.1, 1.1),
    "ER": (1.6, 1.1, 1.6, 1.1),
    "AA": (0.2, 1.5, 0.2, 1.5),
    "AO": (0.8, 2.0, 0.8, 2.0),
    "OW": (1.5, 2.0, 2.2, 2.0),
    "UH": (2.2, 1.7, 2.2, 1.7),
    "UW": (3.0, 2.0, 3.0, 2.0),
    "AY": (0.0, 1.0, 2.4, 0.2),
    "AW": (0.0, 1.0, 2.2, 2.0),
    "OY": (1.2, 2.0, 2.4, 0.2),
}
NEAR = {
    0.35: "S-Z SH-ZH JH-ZH TH-DH N-NG",
    0.5: "P-B T-D K-G F-V CH-JH SH-CH M-N F-TH T-TH D-DH Y-IY W-UW",
    0.7: "S-SH S-TH V-B V-W V-DH Z-ZH P-T T-K B-D D-G P-F T-CH",
}
NEAR_PAIRS = {frozenset(pair.split("-")): cost for cost, pairs in NEAR.items() for pair in pairs.split()}
FAINT = {"AH0", "IH0", "HH", "Y", "W", "R", "T", "D"}


def comparable(sounds: Sounds) -> Sounds:
    """One way to write each sound: ER is a vowel and an R, a doubled consonant is single, and stress is on or off."""
    result: list[str] = []
    for sound in sounds:
        for part in {"ER0": ["AH0", "R"], "ER1": ["ER1", "R"], "ER2": ["ER1", "R"]}.get(sound, [sound]):
            if part[-1].isdigit() or result[-1:] != [part]:
                result.append(part.replace("2", "1"))
    return tuple(result)


@cache
def substitution(wanted: str, found: str) -> float:
    """Infinite for phonemes so unlike that one may never stand for the other."""
    a, b = wanted.rstrip("01"), found.rstrip("01")
    if a in VOWELS and b in VOWELS:
        weight = 0.22 if wanted.endswith("0") else 0.36  # unstressed vowels blur together
        cost = weight * math.dist(VOWELS[a], VOWELS[b]) + (0.04 if wanted[-1] != found[-1] else 0.0)
        return cost if cost < 0.75 else math.inf
    return 0.0 if a == b else NEAR_PAIRS.get(frozenset((a, b)), math.inf)


def gap(sound: str) -> float:
    """The cost of leaving a phoneme out, or of putting one in."""
    return 0.65 if sound in FAINT else math.inf if sound.endswith("1") else 1.0
