"""The journal, resuming, and what is kept about players."""

import errno
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from kills import NEW_GAMES, lives
from party import ANA, BEN, Party

from voice_game.basics.errors import Problem
from voice_game.events import Called
from voice_game.games.state import Voted
from voice_game.hearing.prints import BANDS
from voice_game.host.catalogue import START_STATES
from voice_game.storage.delivery import Delivery
from voice_game.storage.forgetting import forget
from voice_game.storage.journal import Journal, claim_unfinished, read_journals
from voice_game.storage.voices import game_prints_path, load_prints, remembered_path, save_prints

FORMATS = Path(__file__).parents[1] / "formats"
VOICE = {"vector": np.ones(192, np.float32), "spectra": np.ones((2, BANDS), np.float32)}


def two_cards(p):
    for seat in (ANA, BEN):
        yield Called
        p.say(seat, p.answer())
        yield "won"
        assert Journal.read(p.journal.path, START_STATES).state == p.state, "announced before it was stored"


def unfinished():
    return claim_unfinished(read_journals(START_STATES, []))


def test_a_torn_last_line_is_dropped_and_the_game_goes_on(typed, lexicon):
    path = typed.play(two_cards).journal.path
    with path.open("ab") as file:
        file.write(b'{"act":"Ruled","reason":"won","word":"\xc3')
    resumed = Party(lexicon).play(two_cards, journal=unfinished(), players=0)
    assert resumed.scores == [2, 2]
    assert len(resumed.state.deck) == 56
    assert "first_name" not in resumed.said


def test_a_damaged_journal_is_set_aside_and_a_newer_one_refused(typed, home):
    path = typed.play(two_cards).journal.path
    whole = path.read_text()
    for text, reason in [
        (whole.replace("Joined", "?", 1), "line 2"),
        (whole.replace('"version":3', '"version":4'), "newer"),
    ]:
        path.write_text(text)
        complaints = []
        assert not list(read_journals(START_STATES, complaints))
        assert reason in str(complaints[0])
        assert (path if reason == "newer" else home / "damaged" / f"1-{path.name}").read_text() == text


def test_a_game_that_is_being_played_cannot_be_resumed_by_another_copy(typed, cli):
    def script(p):
        yield from two_cards(p)
        assert "no unfinished game" in cli("resume").stderr
        assert "being played" in cli("forget", "Ana").stderr

    typed.play(script)
    assert "Back to Texto. Ana, 1. Ben, 1." in cli("resume").stdout
    assert "unfinished game of Texto, with Ana and Ben" in cli().stdout


def test_on_a_full_disk_the_host_warns_once_plays_on_and_saves_when_it_can(typed, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def script(p):
        with monkeypatch.context() as disk:
            for _ in range(3):
                yield Called
                disk.setattr(os, "fsync", full)
                p.say(ANA, p.answer())
                yield "won"
        yield from two_cards(p)

    assert typed.play(script).scores == [4, 1]
    assert typed.said.count("disk_refused") == 1


def test_a_game_is_played_where_nothing_can_be_written(typed, home):
    home.write_text("a file where the folder should be")

    def script(p):
        yield Called
        p.say(ANA, "otter")
        yield "winner"

    assert "disk_refused" in typed.play(script, calls="O").said


@pytest.mark.slow
@pytest.mark.parametrize("new_game", NEW_GAMES, ids=" ".join)
def test_every_announced_point_survives_kill_9(home, new_game):
    home.mkdir()
    kills = list(lives(kills=2, seed=5, home=str(home), new_game=new_game))
    assert any(sum(announced) for announced, _ in kills), "no point was ever at stake"
    for announced, resumed in kills:
        assert all(before <= after for before, after in zip(announced, resumed, strict=True))
        assert sum(resumed) - sum(announced) <= (2 if "picto" in new_game else 1)


def test_forget_deletes_voices_and_names_and_keeps_the_others(typed, cli, home):
    path = typed.play(two_cards).journal.path
    save_prints(game_prints_path(path), {"Ana": [VOICE], "Ben": [VOICE]})
    for player in ("Ana", "Ben"):
        save_prints(remembered_path(player), {player: [VOICE]})
    assert forget("ANA", START_STATES)
    assert not any('"Ana"' in file.read_text() for file in home.rglob("*.json*"))
    assert list(load_prints(game_prints_path(path))) == list(load_prints(remembered_path("Ben"))) == ["Ben"]
    assert "Texto: #1 1, Ben 1 (unfinished)" in cli("history").stdout
    assert not forget("Zoe", START_STATES)
    assert cli("forget").returncode == 0
    assert [file.suffix for file in home.rglob("*.json*")] == [".jsonl"]
    assert '"Ben"' not in path.read_text()


def test_damaged_settings_are_reported_and_the_game_starts(cli, home):
    home.mkdir()
    (home / "settings.json").write_text('{"version": 1, "speed": 99}')
    printed = cli("texto", "--players", "Ana", typing="speak slower\n").stdout
    assert "set aside" in printed
    assert "Like this" in printed
    assert "99" in (home / "damaged/1-settings.json").read_text()


def test_a_newer_file_is_never_written_over(home):
    path = remembered_path("Ana")
    path.parent.mkdir(parents=True)
    path.write_text('{"version": 3}')
    with pytest.raises(Problem, match="newer"):
        save_prints(path, {"Ana": [VOICE]})
    assert path.read_text() == '{"version": 3}'


def test_forget_also_deletes_what_was_damaged(typed, home):
    path = typed.play(two_cards).journal.path
    save_prints(game_prints_path(path), {"Ana": [VOICE]})
    path.write_text(path.read_text().replace("Dealt", "?"))
    assert forget("Ana", START_STATES)
    assert not list(home.rglob("*.json*"))


@pytest.mark.parametrize("players", [["Zelda", "Ben"], ["Ana", "Ben"]])
def test_forget_finds_a_name_in_a_head_start_and_in_an_open_vote(typed, players):
    def script(p):
        yield Called
        p.say(ANA, "ozzlebeast")
        yield "your_vote"
        p.say(ANA, "yes")
        yield "your_vote"

    path = typed.play(script, players=players, calls="OB", head_start="zelda").journal.path
    assert forget("Zelda", START_STATES)
    assert "zelda" not in path.read_text().lower()
    assert Journal.read(path, START_STATES).state.claims[0].player == ("Ana" if "Ana" in players else "#1")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_forget_finds_a_name_without_its_accents_among_the_damaged(home, encoding):
    (home / "damaged").mkdir(parents=True)
    for name in ("Zoë", "Zoey"):
        (home / "damaged" / f"{len(name)}.jsonl").write_text(f'{{"act":"Joi\n{{"player":"{name}"}}', encoding)
    assert forget("Zoe", START_STATES)
    assert [path.name for path in (home / "damaged").iterdir()] == ["4.jsonl"]


def test_the_files_of_format_1_open_whole(home, cli, lexicon):
    shutil.copytree(FORMATS / "1", home)
    picto, texto = read_journals(START_STATES, [])
    assert (texto.state.scores, texto.finished) == ({"Ana": 1, "Cleo": 0, "Ben": 3}, True)
    assert (picto.state.scores, picto.finished, picto.settings.pace) == ({"Ana": 0, "Ben": 2}, False, 2)
    assert Delivery.load() == Delivery(speed=1.15, volume=0.7)
    assert "fits" in cli("check", "animal", "Z", "zorb").stdout
    assert "Best Texto score: Ben, 3" in cli("history").stdout

    def script(p):
        yield "question"

    assert Party(lexicon).play(script, journal=unfinished(), players=0).keeper.seats["Ben"].voices


def test_a_game_of_format_1_is_written_in_the_latest_format_once_it_goes_on(home, typed):
    shutil.copytree(FORMATS / "1", home)
    before = unfinished()
    acts = list(before.acts)

    def script(p):
        yield "question"

    after = Journal.read(typed.play(script, journal=before, players=0).journal.path, START_STATES)
    assert (after.heading.version, after.acts[: len(acts)]) == (3, acts)


def test_the_games_of_format_2_open_in_the_middle_of_their_votes(home):
    shutil.copytree(FORMATS / "2", home)
    picto, texto = (journal.state for journal in read_journals(START_STATES, []))
    assert (texto.scores, texto.taught) == ({"Ana": 1, "Ben": 0}, {("animal", "ozzlebeast")})
    assert (texto.pending.about, texto.ballots) == ("accepted_word", (Voted("Ana", aye=False),))
    assert (picto.scores, picto.pending.player, picto.ballots) == ({"Ana": -1, "Ben": 0}, "Ben", (Voted("Ana", True),))


def test_the_games_of_format_3_open_with_their_rival_their_turns_and_their_printed_cards(home):
    shutil.copytree(FORMATS / "3", home)
    picto, printed, turns = read_journals(START_STATES, [])
    assert (turns.state.scores, turns.state.rival, turns.settings.rival) == ({"Ana": 1, "Robot": 1}, "Robot", "hard")
    assert (turns.state.alone_on_the_card, turns.state.cards_left) == ("Ana", 5)
    assert (printed.state.scores, printed.state.call) == ({"Ana": 0, "Ben": 1}, ("city", "L"))
    assert (picto.state.played[-1].printed, picto.state.scores) == (True, {"Ana": 0, "Ben": 2})


def test_a_voice_print_of_format_1_still_names_its_player(spoken, home):
    shutil.copytree(FORMATS / "1", home)

    def script(p):
        yield Called
        p.say(BEN, "elephant")
        assert "Ben" in (yield {"won", "who_said"}).text

    assert spoken.play(script, calls="E").said.count("welcome_back") == 2


def test_a_voice_print_of_format_2_that_has_no_vector_names_its_player(lexicon, synthesiser, recogniser, home):
    shutil.copytree(FORMATS / "2", home)

    def script(p):
        yield Called
        p.say(BEN, "elephant")
        assert "Ben" in (yield {"won", "who_said"}).text

    assert Party(lexicon, synthesiser, recogniser).play(script, calls="E").said.count("welcome_back") == 2
