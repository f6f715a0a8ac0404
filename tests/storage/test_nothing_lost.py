"""The journal, resuming, and what is kept about players."""

import errno
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from kills import lives
from party import ANA, BEN, Party
from soak import Parts, soak

from voice_game.basics.errors import Problem
from voice_game.events import Called
from voice_game.hearing.prints import BANDS
from voice_game.host.settings import Delivery
from voice_game.storage.journal import Journal, claim_unfinished, journal_paths, read_journals
from voice_game.storage.voices import forget, game_prints_path, load_prints, remembered_path, save_prints
from voice_game.words.lexicon import load_lexicon

FORMATS = Path(__file__).parents[1] / "formats"
VOICE = {"vector": np.ones(192, np.float32), "spectra": np.ones((2, BANDS), np.float32)}


def two_cards(p):
    for seat in (ANA, BEN):
        yield Called
        p.say(seat, p.answer())
        yield "won"
        assert Journal.read(p.evening.journal.path).state == p.state, "announced before it was stored"


def unfinished():
    return claim_unfinished(read_journals([]))


def test_a_torn_last_line_is_dropped_and_the_game_goes_on(typed, lexicon):
    path = typed.play(two_cards).evening.journal.path
    with path.open("ab") as file:
        file.write(b'{"act":"Ruled","reason":"won","word":"\xc3')
    resumed = Party(lexicon).play(two_cards, journal=unfinished(), players=0)
    assert resumed.scores == [2, 2]
    assert len(resumed.state.deck) == 56
    assert "first_name" not in resumed.said


def test_a_damaged_journal_is_set_aside_and_a_newer_one_refused(typed, home):
    path = typed.play(two_cards).evening.journal.path
    whole = path.read_text()
    for text, reason in [
        (whole.replace("Joined", "?", 1), "line 2"),
        (whole.replace('"version":1', '"version":2'), "newer"),
    ]:
        path.write_text(text)
        complaints = []
        assert not list(read_journals(complaints))
        assert reason in complaints[0]
        assert (path if reason == "newer" else home / "damaged" / f"1-{path.name}").read_text() == text


def test_a_game_that_is_being_played_cannot_be_resumed_by_another_copy(typed, cli):
    def script(p):
        yield from two_cards(p)
        assert "no unfinished game" in cli("resume").stderr
        assert "being played" in cli("forget", "Ana").stderr

    typed.play(script)
    assert "Back to Texto. Ana, 1. Ben, 1." in cli("resume").stdout
    assert "Ana and Ben have an unfinished game" in cli().stdout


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
def test_every_announced_point_survives_kill_9(home):
    home.mkdir()
    for announced, resumed in lives(kills=6, seed=1, home=str(home)):
        assert all(before <= after for before, after in zip(announced, resumed, strict=True))
        assert sum(resumed) - sum(announced) <= 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25))
def test_an_unruly_table_breaks_nothing(lexicon, seed):
    assert soak(Parts(load_lexicon(lexicon.language)[0]), seed).keys() & {"goodbye", "goodbye_saved"}


def test_forget_deletes_voices_and_names_and_keeps_the_others(typed, cli, home):
    path = typed.play(two_cards).evening.journal.path
    save_prints(game_prints_path(path), {"Ana": [VOICE], "Ben": [VOICE]})
    for player in ("Ana", "Ben"):
        save_prints(remembered_path(player), {player: [VOICE]})
    assert forget("ANA")
    assert not any('"Ana"' in file.read_text() for file in home.rglob("*.json*"))
    assert list(load_prints(game_prints_path(path))) == list(load_prints(remembered_path("Ben"))) == ["Ben"]
    assert "Texto: #1 1, Ben 1 (unfinished)" in cli("history").stdout
    assert not forget("Zoe")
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
    path = typed.play(two_cards).evening.journal.path
    save_prints(game_prints_path(path), {"Ana": [VOICE]})
    path.write_text(path.read_text().replace("Dealt", "?"))
    assert forget("Ana")
    assert not list(home.rglob("*.json*"))


def test_the_files_of_format_1_open_whole(home, cli, lexicon):
    shutil.copytree(FORMATS / "1", home)
    picto, texto = map(Journal.read, journal_paths())
    assert (texto.state.scores, texto.finished) == ({"Ana": 1, "Cleo": 0, "Ben": 3}, True)
    assert (picto.state.scores, picto.finished, picto.settings.pace) == ({"Ana": 0, "Ben": 2}, False, 2)
    assert Delivery.load() == Delivery(speed=1.15, volume=0.7)
    assert "fits" in cli("check", "animal", "Z", "zorb").stdout
    assert "Best Texto score: Ben, 3" in cli("history").stdout

    def script(p):
        yield "question"

    assert Party(lexicon).play(script, journal=unfinished(), players=0).table.seating.seats["Ben"].voices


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
