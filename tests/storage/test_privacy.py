"""Voices stay private, are really forgotten, and no command destroys a file that is not its own."""

import io
import os
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from party import ANA, BEN, Party, win

from voice_game.audio.recordings import write_recording
from voice_game.basics.errors import Problem
from voice_game.cli.main import main
from voice_game.events import Called
from voice_game.games.texto import Reason, Ruled
from voice_game.hearing.voices import Voices
from voice_game.host.catalogue import START_STATES
from voice_game.referee.race import Referee
from voice_game.referee.recorder import Recorder
from voice_game.storage.delivery import Delivery
from voice_game.storage.forgetting import forget
from voice_game.storage.journal import Journal, claim_unfinished, read_journals
from voice_game.storage.voices import game_prints_path

with_modes = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")


def open_to_others(*paths):
    return [path for path in paths if path.stat().st_mode & 0o077]


def one_card(p):
    yield from win(p, ANA)


@with_modes
def test_what_a_release_stored_is_closed_at_the_next_start(home):
    shutil.copytree(Path(__file__).parents[1] / "formats" / "1", home)
    stored = [path for name in ("games", "voices") for path in (home / name, *(home / name).iterdir())]
    for path in stored:
        path.chmod(0o755)
    assert main(["history"]) == 0
    assert open_to_others(*stored) == []


@with_modes
def test_an_earlier_recording_is_closed_and_other_files_are_left_alone(tmp_path):
    ours, theirs = [tmp_path / "cases.jsonl", tmp_path / "20250101-120000-1.wav"], tmp_path / "song.wav"
    for path in (*ours, theirs):
        path.touch()
        path.chmod(0o644)
    Recorder(tmp_path)
    assert open_to_others(*ours, theirs) == [theirs]


@with_modes
def test_a_new_recording_is_private(lexicon, tmp_path):
    voices = Voices(None, {"Ana": {"spectra": np.zeros((1, 1), "f")}})
    Recorder(folder := tmp_path / "kept").keep(np.zeros(100), Referee(lexicon, None, voices, "animal", "O"), "en", None)
    assert len(files := list(folder.iterdir())) == 3
    assert open_to_others(folder, *files) == []


def test_declining_a_game_deletes_its_voices_and_resuming_it_takes_them_again(spoken, home):
    def then(script, **how):
        party = Party(spoken.lexicon, spoken.synthesiser, spoken.recogniser, spoken.voice_model)
        journal = claim_unfinished(read_journals(START_STATES, []))
        return party.play(script, game=None, players=0, journal=journal, **how)

    def stops(p):
        yield Called
        p.type("stop the game")
        yield "really_stop"
        p.type("yes")
        yield "voices_kept"

    def declines(p):
        yield "resume_offer"
        p.type("no")
        yield "which_game"

    def resumes(p):
        p.names = spoken.names
        yield Called
        assert p.said.count("give_voice") == 2
        assert [(seat.player, seat.key, len(seat.voices)) for seat in p.keeper.seats.taken] == [
            ("Ana", 1, 1),
            ("Ben", 2, 1),
        ]

    path = spoken.play(stops, calls="ES").journal.path
    assert sys.platform == "win32" or open_to_others(path, game_prints_path(path)) == []
    then(declines, offer=True)
    assert (path.exists(), game_prints_path(path).exists()) == (True, False)
    then(resumes)
    assert game_prints_path(path).exists()


def test_forget_leaves_no_print_in_a_damaged_file_or_a_draft(typed, home):
    path = typed.play(one_card, calls="OB").journal.path
    (home / "voices").mkdir()
    game_prints_path(path).write_text('{"version": 2, "pla')
    for draft in (home / "voices" / ".voice-ana.json.77", path.with_name(".old.voices.json.77")):
        draft.write_text('{"ver')
    (kept := home / "voices" / ".voice-ben.json.77").write_text('{"ver')
    assert forget("Ana", START_STATES)
    assert [each for each in home.rglob("*") if "voice" in each.name and each.is_file()] == [kept]
    assert "Ana" not in path.read_text()


def test_forget_keeps_a_card_that_was_won_just_before_it_had_the_lock(typed, monkeypatch):
    def script(p):
        yield from win(p, ANA)
        yield Called

    path, claim = typed.play(script, calls="OBC").journal.path, Journal.claim

    def claim_late(journal):
        Journal.read(path, START_STATES).record(Ruled(Reason.WON, "Ben", "bear", "bear"))
        return claim(journal)

    monkeypatch.setattr(Journal, "claim", claim_late)
    forget("Ana", START_STATES)
    assert list(Journal.read(path, START_STATES).state.scores.values())[BEN] == 1


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(("reply", "is_forgotten"), [("\n", False), ("", False), ("y\n", True)])
def test_at_a_terminal_forgetting_everyone_is_asked_about(typed, monkeypatch, reply, is_forgotten):
    path = typed.play(one_card, calls="OB").journal.path
    monkeypatch.setattr(sys, "stdin", Terminal(reply))
    assert main(["forget"]) == (not is_forgotten)
    assert ("Ana" not in path.read_text()) == is_forgotten


def test_forgetting_a_name_that_nobody_has_is_a_problem(capsys):
    assert main(["forget", "Zoe"]) == 1
    assert "Nobody called Zoe" in capsys.readouterr().err


def test_two_copies_keep_each_others_settings():
    one, other = Delivery.load(), Delivery.load()
    one.change(speed=0.3)
    other.change(volume=0.3)
    one.save("speed")
    other.save("volume")
    assert Delivery.load() == Delivery(speed=1.3, volume=1.3)


@pytest.mark.parametrize(
    "command", [["grids"], ["demo", "--wav"], pytest.param(["read", "cat", "--wav"], marks=pytest.mark.slow)]
)
def test_a_word_list_is_never_written_over(tmp_path, capsys, command):
    (path := tmp_path / "week.txt").write_text("cat\n")
    assert main([*command, str(path)]) == 1
    assert "choose another name" in capsys.readouterr().err
    assert path.read_text() == "cat\n"


def test_a_recording_is_replaced_whole_or_not_at_all(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_recording(path := tmp_path / "demo.wav", np.zeros(100))
    write_recording(path, np.zeros(200))
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Problem, match="No space"):
        write_recording(path, np.zeros(300))
    assert (len(before), path.read_bytes(), list(tmp_path.iterdir())) == (444, before, [path])
