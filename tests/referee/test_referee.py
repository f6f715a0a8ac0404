"""Rulings on synthesised turns, through the real ear. How it does on people is in docs/measurements.md."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from parts import fresh_synthesiser
from sounds import a_microphone_each, heard, room

from voice_game.audio.clock import RATE, frames
from voice_game.hearing.utterance import Guess, Utterance, Word
from voice_game.hearing.voices import Voices
from voice_game.referee.cases import Replay, describe, parse_case
from voice_game.referee.race import Referee
from voice_game.referee.recorder import Recorder
from voice_game.referee.ruling import Kind, Why
from voice_game.referee.vocabulary import race_vocabulary
from voice_game.words.entries import parse_entry
from voice_game.words.lexicon import Lexicon
from voice_game.words.verdict import Fit, judge_written


@pytest.fixture(scope="module")
def vocabulary(lexicon):
    return race_vocabulary(lexicon)


@pytest.fixture
def call(lexicon, recogniser, voice_model, prints):
    return lambda category, letter, **more: Referee(
        lexicon, recogniser, Voices(voice_model, prints), category, letter, **more
    )


@pytest.fixture
def rule(recogniser, vocabulary):
    return lambda race, recording: next(filter(None, map(race.hear, heard(recogniser, recording, vocabulary))), None)


def outcome(ruling):
    return ruling and (ruling.kind, ruling.player, ruling.word)


def written(*words):
    """An utterance whose one guess is these (text, start, end), in seconds."""
    timed = tuple(Word(text, frames(start), frames(end)) for text, start, end in words)
    samples = np.random.default_rng(0).normal(0, 0.01, timed[-1].end).astype(np.float32)
    return Utterance(timed[0].start, timed[-1].end, 0, samples, (Guess(timed, 0.0),))


@pytest.mark.parametrize(
    "text", ["elephant", "um, an elephant", "how about elephant", "baby elephant", "a little elephant"]
)
def test_a_fitting_word_wins(call, turn, rule, text):
    assert outcome(rule(call("animal", "E"), turn(("Ben", text)))) == (Kind.WIN, "Ben", "elephant")


@pytest.mark.parametrize(
    "pieces",
    [
        ["now let me see", "elephant"],
        ["elephant", "is that allowed"],
        ["I'll go with elephant"],
        ["elephant, elephant"],
    ],
)
def test_a_word_that_is_set_apart_offered_or_repeated_wins(call, turn, rule, pieces):
    """With a pause of 0.4 s. Vosk mishears espeak's thinking aloud, so the shortest pause that will do is not tried."""
    ruling = rule(call("animal", "E"), turn(*[("Ben", piece) for piece in pieces], gap=0.4))
    assert outcome(ruling) == (Kind.WIN, "Ben", "elephant")
    assert (ruling.onset < frames(0.8)) == pieces[0].startswith("elephant")


def test_a_shout_that_clips_wins(call, turn, rule):
    shout = (30 * turn(("Ben", "elephant"))).clip(-1, 1)
    assert outcome(rule(call("animal", "E"), shout)) == (Kind.WIN, "Ben", "elephant")


@pytest.mark.parametrize(
    ("category", "letter", "words", "wins"),
    [
        ("animal", "B", "bee", False),
        ("animal", "B", "um be bee", False),
        ("food", "T", "tea", False),
        ("first_name", "K", "kay", False),
        ("animal", "B", "a bee", True),
        ("food", "P", "peas", True),
        ("first_name", "J", "jay for jay", True),
        ("animal", "B", "bee bee badger", True),
    ],
)
def test_the_letter_alone_is_no_answer(call, category, letter, words, wins):
    race = call(category, letter)
    ruling = race.hear(written(*[(word, 0.3 * at, 0.3 * (at + 1)) for at, word in enumerate(words.split())]))
    assert bool(ruling and ruling.word) == wins
    assert [refusal.why for refusal in race.refusals] == ([] if wins else [Why.LETTER_ALONE])


def test_a_muttered_letter_does_not_win_and_the_word_after_it_does(call, turn, rule):
    assert rule(call("animal", "B"), turn(("Ben", "B"), ("Ben", "B"), ("Ben", "butterfly"))).word == "butterfly"


def test_a_typed_bee_wins_and_a_typed_letter_does_not(lexicon):
    fitting = [judge_written(lexicon, "animal", "B", text).fit == Fit.FITS for text in ("bee", "bee bee", "B", "b b")]
    assert fitting == [True, True, False, False]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("tiger", Why.WRONG_LETTER),
        ("engineer", Why.WRONG_CATEGORY),
        ("we saw an elephant last year", Why.IN_A_SENTENCE),
        ("the weather was lovely", Why.TALK),
        ("elephant", Why.LOCKED_OUT),
    ],
)
def test_a_refusal_has_its_reason(call, turn, rule, text, why):
    race = call("animal", "E", locked_out={"Ben"})
    assert rule(race, turn(("Ben", text))) is None
    assert why in [refusal.why for refusal in race.refusals]


@pytest.mark.parametrize("gap", [0.05, 0.1, 0.3])
def test_a_hesitation_buys_no_time(call, turn, rule, say, gap):
    ruling = rule(call("animal", "E"), turn(("Ben", "um"), ("Ben", "elephant"), gap=gap))
    assert outcome(ruling) == (Kind.WIN, "Ben", "elephant")
    assert ruling.onset / RATE == pytest.approx(0.6 + len(say("um")) / RATE + gap, abs=0.06)


@pytest.mark.parametrize("player", ["Ana", "Ben"])
@pytest.mark.parametrize("text", ["tea", "maybe", "I know", "butter", "polar bear"])
def test_a_near_miss_is_heard_and_refused(call, turn, rule, text, player):
    race = call("animal", "B")
    assert rule(race, turn((player, text))) is None
    assert any(refusal.attempt.words for refusal in race.refusals)


@pytest.mark.parametrize("word", ["pear", "beer"])
def test_a_word_one_sound_away_is_corrected_only_while_the_recogniser_is_in_doubt(call, word):
    """Given as guesses: the word is the best, and *bear* is further and further behind it."""
    said, taken = written((word, 0, 0.4)), {}
    for behind in (0, 2, 4, 6, 8, 12):
        runner_up = Guess((said.words[0]._replace(text="bear"),), behind)
        ruling = call("animal", "B").hear(replace(said, guesses=(*said.guesses, runner_up)))
        taken[behind] = ruling and ruling.word
    assert taken == {0: "bear", 2: "bear", 4: "bear", 6: None, 8: None, 12: None}


def test_a_long_word_is_not_its_first_syllable(call, turn, rule):
    assert rule(call("animal", "C"), turn(("Ben", "caterpillar"))).word == "caterpillar"


def test_a_quiet_word_as_the_race_opens_is_heard_whole(call, rule, say):
    """As *fox* must not become *ox*; but Vosk cannot hear espeak's F at all."""
    recording = room((0.1 * say("snail"), 0))
    ruling = rule(call("animal", "S"), recording)
    assert (ruling.word, ruling.onset < frames(0.1)) == ("snail", True)
    beheaded = rule(call("object", "N"), recording)
    assert not beheaded or beheaded.kind == Kind.ASK_WORD


@pytest.mark.parametrize(("spelt", "letter", "word"), [("bare", "B", "bear"), ("dear", "D", "deer")])
def test_the_recognisers_spelling_does_not_matter(call, spelt, letter, word):
    assert call("animal", letter).hear(written((spelt, 0, 0.4))).word == word


def test_austria_does_not_use_up_australia(call, turn, rule):
    assert rule(call("country", "A", used={"austria"}), turn(("Ben", "Austria"))).kind == Kind.REPEAT
    ruling = rule(call("country", "A", used={"austria"}), turn(("Ben", "Australia")))
    assert outcome(ruling) == (Kind.WIN, "Ben", "Australia")


@pytest.mark.parametrize("start", [0.4, 0.55])
def test_a_repeat_does_not_hide_another_answer(call, start):
    for first, second in [("otter", "owl"), ("owl", "otter")]:
        ruling = call("animal", "O", used={"otter"}).hear(written((first, 0, 0.4), (second, start, 0.9)))
        assert ruling.word == "owl"


@pytest.mark.parametrize("pieces", [["we saw an elephant last year"], ["yesterday we went to see", "elephants"]])
def test_a_word_in_a_sentence_is_no_answer(call, turn, rule, pieces):
    race = call("animal", "E")
    assert rule(race, turn(*[("Ben", piece) for piece in pieces])) is None
    assert Why.IN_A_SENTENCE in [refusal.why for refusal in race.refusals]


def test_an_answer_counts_after_someone_elses_talk_or_ones_own_tries(call, turn, rule):
    after_talk = turn(("Ana", "this one is very hard"), ("Ben", "elephant"))
    after_tries = turn(("Ben", "tiger"), ("Ben", "gorilla"), ("Ben", "elephant"))
    for recording in (after_talk, after_tries):
        assert outcome(rule(call("animal", "E"), recording)) == (Kind.WIN, "Ben", "elephant")


@pytest.mark.parametrize(
    ("category", "letter", "name"), [("film_tv", "J", "Jurassic Park"), ("city", "L", "Los Angeles")]
)
@pytest.mark.parametrize("gap", [0.15, 0.3, 0.5])
def test_a_name_with_a_pause_in_it_is_one_answer(call, turn, rule, category, letter, name, gap):
    ruling = rule(call(category, letter), turn(*[("Ben", word) for word in name.split()], gap=gap))
    assert outcome(ruling) == (Kind.WIN, "Ben", name)
    assert ruling.onset < frames(0.8)


@pytest.mark.parametrize(
    ("category", "letter", "text", "word"),
    [
        ("animal", "B", "baby elephant", None),
        ("city", "B", "Berlin, Germany", "Berlin"),
        ("city", "G", "Berlin, Germany", None),
        ("celebrity", "P", "Sir Paul McCartney", "Paul McCartney"),
        ("film_tv", "T", "Titanic two", "Titanic 2"),
        ("object", "U", "my umbrella", "umbrella"),
    ],
)
def test_an_answer_with_more_than_was_asked_wins_on_its_own_letter(call, turn, rule, category, letter, text, word):
    assert outcome(rule(call(category, letter), turn(("Ben", text)))) == (word and (Kind.WIN, "Ben", word))


def test_players_names_and_locked_out_players_do_not_count(call, turn, rule):
    assert rule(call("first_name", "V"), turn(("Ben", "Victoria"))).word == "Victoria"
    assert rule(call("first_name", "V", names={"victoria"}), turn(("Ben", "Victoria"))) is None
    both = turn(("Ben", "elephant"), ("Ana", "elephant"))
    assert outcome(rule(call("animal", "E", locked_out={"Ben"}), both)) == (Kind.WIN, "Ana", "elephant")


def test_for_children_the_sound_will_do(call, turn, rule, lexicon):
    assert rule(call("animal", "C"), turn(("Ben", "kangaroo"))) is None
    assert rule(call("animal", "C", by_sound=True), turn(("Ben", "kangaroo"))).word == "kangaroo"
    fits = {
        (word, letter): judge_written(lexicon, "animal", letter, word, by_sound=True).fit == Fit.FITS
        for word, letter in [("giraffe", "J"), ("pheasant", "F"), ("cat", "K"), ("cheetah", "K"), ("gorilla", "J")]
    }
    assert list(fits.values()) == [True, True, True, False, False]


@pytest.fixture(scope="module")
def gappy(lexicon):
    """A lexicon with no otter and no crocodile, and its vocabulary."""
    gone = ("otter", "crocodile")
    entries = {name: [entry for entry in listed if entry.name not in gone] for name, listed in lexicon.entries.items()}
    without = Lexicon(lexicon.language, entries)
    return without, race_vocabulary(without)


@pytest.mark.parametrize("player", ["Ana", "Ben"])
def test_a_long_word_that_no_lexicon_knows_goes_to_a_vote(gappy, recogniser, voice_model, prints, turn, player):
    without, vocabulary = gappy
    (said,) = heard(recogniser, turn((player, "crocodile")), vocabulary)
    race = Referee(without, recogniser, Voices(voice_model, prints), "animal", "C")
    assert outcome(race.hear(said)) == (Kind.VOTE, player, "crocodile")


def test_an_unlisted_otter_goes_to_a_vote_whenever_it_is_heard_as_otter_and_never_wins(gappy, recogniser):
    """That is only a few times in twelve: Vosk mostly hears espeak's *otter* as *altar*, which is passed over."""
    without, vocabulary = gappy
    as_otter, misheard = [], []
    with fresh_synthesiser(["en-gb"]) as british:
        for variant, speed in product(["m3", "Annie", "m1", "f2"], [0.8, 0.9, 1.0]):
            (said,) = heard(recogniser, room((british.clip("otter", speed, variant), 0.6)), vocabulary)
            ruling = Referee(without, recogniser, Voices(None), "animal", "O").hear(said)
            (as_otter if said.tokens == ("otter",) else misheard).append(outcome(ruling))
    assert len(as_otter) >= 3
    assert set(as_otter) == {(Kind.VOTE, None, "otter")}
    assert set(misheard) <= {None, (Kind.VOTE, None, "otter")}


@pytest.mark.parametrize("later", [0.1, 0.2, 0.3, 0.4, 0.5])
def test_of_two_at_once_the_second_never_takes_the_card(call, rule, say, later):
    """Up to 0.2 s apart, both words are garbled, and nobody is even asked."""
    race = call("animal", "T")
    ruling = rule(race, room((say("tiger", 1), 0.6), (say("tarantula", 0), 0.6 + later)))
    if ruling:
        assert outcome(ruling) in [(Kind.ASK_WORD, "Ana", None), (Kind.WIN, "Ana", "tiger")]
    else:
        assert later <= 0.2 and race.refusals


@pytest.mark.parametrize("later", [0.3, 0.4])
def test_one_who_is_spoken_over_in_mid_word_is_asked_and_keeps_her_word(call, recogniser, vocabulary, say, turn, later):
    race = call("animal", "T")
    (both,) = heard(recogniser, room((say("tiger", 1), 0.6), (say("tarantula", 0), 0.6 + later)), vocabulary)
    assert outcome(race.hear(both)) == (Kind.ASK_WORD, "Ana", None)
    (other,), (again,) = (heard(recogniser, turn((player, "tiger")), vocabulary) for player in ("Ben", "Ana"))
    assert race.hear_again(both, other, "Ana") is None
    assert outcome(race.hear_again(both, again, "Ana")) == (Kind.WIN, "Ana", "tiger")


@pytest.mark.parametrize(
    ("best", "other", "behind", "expected"),
    [
        ("and", "band", 4, (Kind.ASK_WORD, "Ana", None)),
        ("then", "ben", 1, (Kind.ASK_WORD, "Ana", None)),
        ("then", "ben", 4, (Kind.WIN, "Ben", "buffalo")),
        ("banana", "bandana", 1, (Kind.WIN, "Ben", "buffalo")),
    ],
)
def test_a_word_that_may_have_lost_its_letter_is_asked_for_before_a_later_one_wins(
    call, turn, recogniser, vocabulary, best, other, behind, expected
):
    first, second = heard(recogniser, turn(("Ana", "elephant"), ("Ben", "buffalo"), gap=0.5), vocabulary)
    guesses = tuple(Guess((Word(text, first.start, first.end),), lag) for text, lag in [(best, 0), (other, behind)])
    race = call("animal", "B")
    race.hear(replace(first, guesses=guesses, is_late=True))  # so that the real sound is not decoded again
    assert outcome(race.hear(second)) == expected


@pytest.mark.parametrize("later", [0.1, 0.2, 0.3])
def test_a_grunt_cannot_steal_a_rivals_word(call, recogniser, vocabulary, say, turn, later):
    race = call("animal", "T")
    (both,) = heard(recogniser, room((say("uh", 1), 0.6), (say("tarantula", 0), 0.6 + later)), vocabulary)
    assert outcome(race.hear(both)) == (Kind.ASK_WORD, "Ana", None)
    (again,) = heard(recogniser, turn(("Ana", "tarantula")), vocabulary)
    assert race.hear_again(both, again, "Ana") is None


def test_with_a_microphone_each_the_channel_decides(lexicon, recogniser, rule, say):
    def ruled(bens, anas, lead):
        voices = Voices(None)
        voices.channels = ["Ben", "Ana", "Cleo"]
        recording = a_microphone_each((say(bens, 0), 0.6), (say(anas, 1), 0.6 + lead))
        return rule(Referee(lexicon, recogniser, voices, "animal", "E"), recording)

    close = ruled("elephant", "elephant", 0.15)
    assert (outcome(close), close.otherwise.player) == ((Kind.WIN, "Ben", "elephant"), "Ana")
    assert abs(close.lead - frames(0.15)) < frames(0.05)
    assert outcome(ruled("yellow", "elephant", 0.15)) == (Kind.WIN, "Ana", "elephant")
    assert ruled("elephant", "elephant", 0).kind == Kind.TIE


def test_recorded_turns_replay_to_the_same_rulings(lexicon, recogniser, voice_model, prints, turn, tmp_path):
    own = Lexicon(lexicon.language, {**lexicon.entries, "hobby": [parse_entry("travel")]})
    vocabulary, recorder, live = race_vocabulary(own, [("stop", "the", "game")]), Recorder(tmp_path / "kept"), []
    for category, used, lines in [
        ("hobby", set(), [("Ben", "travel")]),
        ("animal", {"tiger"}, [("Ben", "tiger")]),
        ("animal", {"tiger"}, [("Ben", "tiger"), ("Ben", "tarantula")]),
        ("animal", set(), [("Ben", "banana")]),
    ]:
        race, recording = Referee(own, recogniser, Voices(voice_model, prints), category, "T", used), turn(*lines)
        *_, ruling = map(race.hear, heard(recogniser, recording, vocabulary))
        recorder.keep(recording, race, "en", ruling)
        live.append(describe(ruling))
    replay = Replay(lexicon, recogniser, voice_model, tmp_path / "kept")
    rows = [replay.rule(parse_case(line)) for line in (tmp_path / "kept" / "cases.jsonl").read_text().splitlines()]
    assert [each["ruling"] for each in live] == ["win", "repeat", "win", "none"]
    assert [{name: row[name] for name in live[0]} for row in rows] == live
