"""The spare recogniser, for English when Vosk's model cannot be had. One thread owns it.

Its model, Moonshine, writes text a piece (a few letters) at a time. It takes no grammar, and spells a lone word as it
pleases, so the search for the best text adds a cost to whatever is rare in the vocabulary or missing from it.
"""

import json
import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.clock import RATE, Samples, frames
from voice_game.basics.errors import unusable_model
from voice_game.basics.networks import open_network
from voice_game.hearing.spectra import AUDIBLE, FAINTEST_START, analyse
from voice_game.hearing.utterance import ANY_WORD, Guess, Vocabulary, Word
from voice_game.words.folding import Tokens, key
from voice_game.words.language import Language

# Scores are natural logarithms of odds.
UNLISTED = 6.0  # what a word outside the vocabulary costs, beyond the rarest long word in it
NEXT_PHRASE = 1.0  # what each phrase after the first costs: most replies are one phrase
LETTER = 0.3  # what a phrase costs for each letter under LONG_PHRASE: Moonshine is too fond of short words
LONG_PHRASE = 8
LEFT_OUT = 8.0  # the cost of each second of voice that a text is too short for, or one word would beat a sentence
LONGEST_DRAWL, LONGEST_LETTER = 0.6, 0.08  # a text can fill this many seconds, and so many more for each letter
FURTHEST = 8.0  # texts that are further behind the best are dropped: the referee has no use for them
WORDLESS = 0.995  # how sure Moonshine must be of no text to be believed: it often gives 0.6 for a short word

BEAMS = 4  # how many of the best texts are followed. Each extra one takes a sixth of the time of the first.
LISTED_BEAMS = 12  # and how many more that may become a listed phrase: an unusual voice's word starts far behind
MOST_TRIED = 600  # continuations at each step
FEWEST_PIECES = 7  # that any sound is allowed
PIECES_A_SECOND = 7  # counting takes the most: a space, a digit and a comma for each number
SILENCE_AFTER = frames(0.3)  # without it, a word that ends the sound is taken for the start of a longer one
BETWEEN_BURSTS = 12  # quiet spectra, of 10 ms each, that make a pause: more than inside a consonant

START, END = 1, 2  # the pieces that open and close every text
HEADS, HEAD_SIZE = 8, 52  # of the decoder's cache
SPACE = "\N{LOWER ONE EIGHTH BLOCK}"


class _Costs:
    """What any words cost under one vocabulary: the likelier a phrase, the less."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._weights = weights = vocabulary.weights
        self._by_key = {key(phrase): phrase for phrase in sorted(weights, key=weights.__getitem__)}
        self._keys = sorted(self._by_key)
        heaviest = max(weights.values(), default=1)
        self._costs = np.log([heaviest / weights[self._by_key[each]] for each in self._keys])
        self._costs += [LETTER * max(0, LONG_PHRASE - len(each)) for each in self._keys]
        self._unlisted = math.log(heaviest) + UNLISTED
        self.read = lru_cache(4096)(self._read)

    def begins_phrase(self, words: Tokens) -> bool:
        """Whether some phrase starts with these letters."""
        return self._cost(key(words), growing=True) is not None

    def _read(self, words: Tokens, growing: bool) -> tuple[float, Tokens]:
        """The cheapest way to cut the words into phrases: its cost, and the words as those phrases spell them."""
        if not words or not self._keys:
            return 0.0, words
        ways = []
        for start in range(len(words)):
            last = words[start:]
            cost = self._cost(key(last), growing)
            if cost is None and len(last) > 1:
                continue
            before, spelt = self.read(words[:start], False)
            spelt += last if last in self._weights else self._by_key.get(key(last), last)
            before = min(before, self._unlisted)  # so that a long sentence costs no more than a short one
            ways.append((before + NEXT_PHRASE * bool(start) + (self._unlisted if cost is None else cost), spelt))
        return min(ways)

    def _cost(self, letters: str, growing: bool) -> float | None:
        """The cost of the phrase with these letters, or if more letters may come, of the cheapest that starts so."""
        first, beyond = (bisect_left(self._keys, letters + after) for after in ("", "~" if growing else " "))
        return float(self._costs[first:beyond].min()) if first < beyond else None


class _Text(NamedTuple):
    written: str
    words: Tokens
    likelihood: float  # by the sound alone
    score: float  # the likelihood, less the cost of its words
    row: int  # of the text that it grew from
    piece: int


class _Decoding:
    """Runs Moonshine on one sound, for several texts that grow a piece at a time."""

    def __init__(self, encoder: Any, decoder: Any, samples: Samples) -> None:
        self._decoder = decoder
        self._sound = encoder.run(None, {"input_values": samples[None]})[0]
        self._names = [each.name for each in self._decoder.get_inputs() if each.name.startswith("past")]
        self._cache = dict.fromkeys(self._names, np.zeros((1, HEADS, 0, HEAD_SIZE), np.float32))
        self._begun = False

    def extend(self, rows: list[int], pieces: list[int]) -> NDArray[np.float32]:
        """Add one piece to each of these rows of the last call. Returns the log chances of the next piece, by row."""
        # What is cached about the sound is the same for every text, and the network broadcasts it.
        cache = {name: past if "encoder" in name else past[rows] for name, past in self._cache.items()}
        inputs = {
            "input_ids": np.array(pieces, np.int64)[:, None],
            "encoder_hidden_states": self._sound,
            "use_cache_branch": np.array([self._begun]),
        }
        logits, *present = self._decoder.run(None, inputs | cache)
        for name, value in zip(self._names, present, strict=True):
            if not (self._begun and "encoder" in name):  # only the first step returns the part about the sound
                self._cache[name] = value
        self._begun = True
        scores = logits[:, -1] - logits[:, -1].max(axis=1, keepdims=True)
        chances: NDArray[np.float32] = scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))
        return chances


class SpareRecogniser:
    is_quick = False

    def __init__(self, encoder: Path, decoder: Path, tokeniser: Path, language: Language) -> None:
        self._encoder, self._decoder, self._language = open_network(encoder), open_network(decoder), language
        try:
            numbered = json.loads(tokeniser.read_bytes())["model"]["vocab"]
            self._pieces: dict[int, str] = {number: text.replace(SPACE, " ") for text, number in numbered.items()}
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise unusable_model(tokeniser) from error
        self._numbers: list[str] = language.table("replies")["numbers"]
        self._costs_of: WeakKeyDictionary[Vocabulary, _Costs] = WeakKeyDictionary()
        # Only these pieces are tried, which rules out other alphabets and the brackets of "[Music]".
        plain = (piece for piece, text in self._pieces.items() if re.fullmatch(r"[ a-zA-Z0-9'.,!?-]+", text))
        self._plain = np.array(sorted(plain))

    def can_hear(self, phrase: Tokens) -> bool:
        """It can spell anything, but digits come back as words."""
        return bool(phrase) and self._words(" ".join(phrase)) == phrase

    def prepare(self, vocabulary: Vocabulary | None) -> None:
        self._compiled(vocabulary or ANY_WORD)

    def tidy(self) -> None:
        """It keeps nothing of what it hears."""

    def guess(self, samples: Samples, origin: int, vocabulary: Vocabulary | None) -> tuple[Guess, ...]:
        bursts = _bursts(samples, origin)
        spoken = sum(end - start for start, end in bursts) / RATE
        scores = self._search(samples, spoken, self._compiled(vocabulary or ANY_WORD)) if bursts else {}
        if not scores:
            return (Guess((), 0.0),)
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        guesses = (Guess(_timed(words, bursts), scores[ranked[0]] - scores[words]) for words in ranked)
        return tuple(guess for guess in guesses if guess.behind <= FURTHEST)

    def _compiled(self, vocabulary: Vocabulary) -> _Costs:
        if vocabulary not in self._costs_of:
            self._costs_of[vocabulary] = _Costs(vocabulary)
        return self._costs_of[vocabulary]

    def _search(self, samples: Samples, spoken: float, costs: _Costs) -> dict[Tokens, float]:
        """A beam search. Texts that differ only in capitals and punctuation add up."""
        decoding = _Decoding(self._encoder, self._decoder, np.pad(samples, (0, SILENCE_AFTER)))
        texts = [_Text("", (), 0.0, 0.0, 0, START)]
        ended: dict[Tokens, float] = {}
        for step in range(FEWEST_PIECES + PIECES_A_SECOND * len(samples) // RATE):
            chances = decoding.extend([text.row for text in texts], [text.piece for text in texts])
            if not step and chances[0, END] > math.log(WORDLESS):
                break
            for text, ending in zip(texts, chances[:, END].tolist(), strict=True):
                cost, words = costs.read(text.words, False)
                cost += LEFT_OUT * max(0, spoken - LONGEST_DRAWL - LONGEST_LETTER * len(key(words)))
                if words:
                    ended[words] = float(np.logaddexp(ended.get(words, -math.inf), text.likelihood + ending - cost))
            floor = max(ended.values(), default=-math.inf) - FURTHEST
            grown = self._grown(texts, chances[:, self._plain], costs, floor)
            listed = (text for text in grown[BEAMS:] if text.written[-1].isalnum() and costs.begins_phrase(text.words))
            if not (texts := [*grown[:BEAMS], *islice(listed, LISTED_BEAMS)]):
                break
        return ended

    def _grown(self, texts: list[_Text], chances: NDArray[np.float32], costs: _Costs, floor: float) -> list[_Text]:
        """The texts with one more piece, best first."""
        estimates = (chances + np.array([[text.score] for text in texts])).ravel()
        tried = np.argpartition(-estimates, MOST_TRIED)[:MOST_TRIED]
        grown: dict[tuple[Tokens, bool], _Text] = {}
        for at in sorted(tried[estimates[tried] > floor].tolist(), key=lambda at: (-estimates[at], at)):
            row, column = divmod(at, len(self._plain))
            piece = int(self._plain[column])
            written = texts[row].written + self._pieces[piece]
            words, likelihood = self._words(written), texts[row].likelihood + float(chances[row, column])
            cost, _ = costs.read(words, written[-1] not in ".!?")
            text = _Text(written, words, likelihood, likelihood - cost, row, piece)
            state = (words, written[-1].isalnum())
            if same := grown.get(state):  # two spellings of the same words: keep the likelier, and add their chances
                likelihood = float(np.logaddexp(likelihood, same.likelihood))
                text = same._replace(likelihood=likelihood, score=same.score + likelihood - same.likelihood)
            grown[state] = text
        return sorted((text for text in grown.values() if text.score > floor), key=lambda text: -text.score)

    def _words(self, written: str) -> Tokens:
        return self._language.tokens(re.sub(r"\d+", lambda digits: " ".join(self._in_words(digits[0])), written))

    def _in_words(self, digits: str) -> Iterator[str]:
        """A long run of digits is somebody counting."""
        whole = int(digits) < len(self._numbers)
        for number in [digits] if whole else re.findall(r"10|\d", digits):
            yield f" {self._numbers[int(number)]} "


def _bursts(samples: Samples, origin: int) -> list[tuple[int, int]]:
    """The frames where the voice starts and stops, between its pauses."""
    spectra = analyse(samples, origin)
    voiced = spectra.voiced(origin, origin + len(samples), origin)
    loudness = spectra.loudness[voiced]
    if loudness.max() < AUDIBLE:  # Moonshine hears "you" in silence
        return []
    heard = (voiced.start + np.flatnonzero(loudness > max(AUDIBLE, loudness.max() - FAINTEST_START))).tolist()
    pauses = [edge for last, first in pairwise(heard) if first - last > BETWEEN_BURSTS for edge in (last + 1, first)]
    edges = [spectra.frame(index) for index in (voiced.start, *pauses, voiced.stop)]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _timed(words: Tokens, bursts: list[tuple[int, int]]) -> tuple[Word, ...]:
    """Moonshine gives no times. Each word has a burst if they match in number; else they share by their lengths."""
    if len(words) == len(bursts):
        return tuple(Word(word, *burst) for word, burst in zip(words, bursts, strict=True))
    start, end = bursts[0][0], bursts[-1][1]
    letters = [0, *accumulate(map(len, words))]
    edges = [start + (end - start) * each // letters[-1] for each in letters]
    return tuple(Word(word, *span) for word, span in zip(words, pairwise(edges), strict=True))
