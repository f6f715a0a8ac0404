"""Real sounddevice and rtmixer on virtual devices, with the loudspeaker audible to the microphone."""

import json
import subprocess
import sys

import numpy as np
import pytest
from cadence import onsets
from live_game import PATIENCE, WARM_UP, live_game
from parts import model_path, need_virtual_devices
from virtual_room import virtual_room

# These mostly wait. A group goes to one worker, and is started first, so the waiting is done while others compute.
pytestmark = pytest.mark.xdist_group("live")
GAME = [sys.executable, "-m", "voice_game"]
WINNERS = (1, 0, 1)
# In these words the two synthetic voices are far apart. In some, such as flamingo, the host may have to ask who spoke.
PETS = {"E": "elephant", "C": "crocodile", "S": "salamander"}


def test_a_whole_game_from_joining_to_the_winner_is_recorded_and_replays(say, tmp_path, cli):
    (tmp_path / "pets.txt").write_text("elephant\ncrocodile\nsalamander\n")
    with live_game([*GAME, "texto", "--categories", "pets.txt", "--record", "turns"], say, tmp_path) as game:
        game.wait_for("I am recording")
        names = [game.join(0, "Christopher"), game.join(1, "Elizabeth")]
        assert names == ["Christopher", "Elizabeth"]
        game.say(0, "start the game", after=game.wait_for("or start"))
        game.say(0, "no thanks", after=game.wait_for("Any young children"))
        game.wait_for("Practice!")
        game.say(1, "hippopotamus")
        game.wait_for("Hippopotamus!")
        words = []
        for voice in WINNERS:
            words.append(PETS[game.wait_for("Pets.")[-2]])
            game.win(voice, names[voice], words[-1])
        assert game.wait_for("wins", "share") == f"{names[1]} wins, with 2 cards!"
    replayed = cli("referee", "turns/cases.jsonl")
    assert replayed.returncode == 0, replayed.stderr
    cases = [json.loads(line) for line in (tmp_path / "turns/cases.jsonl").read_text().splitlines()]
    rulings = [json.loads(line) for line in replayed.stdout.splitlines()]
    won = [{"ruling": "win", "player": names[voice], "word": word} for voice, word in zip(WINNERS, words, strict=True)]
    won.insert(0, {"ruling": "win", "player": names[1], "word": "hippopotamus"})  # the practice card
    assert [case["ruled"] for case in cases] == won
    assert [{name: ruling[name] for name in won[0]} for ruling in rulings] == won


def test_unplugged_devices_are_waited_for_and_a_frozen_sound_server_leaves_the_keys_working(say, tmp_path):
    (tmp_path / "pets.txt").write_text("elephant\nsalamander\n")
    with live_game([*GAME, "texto", "--players", "Ana", "--quick", "--categories", "pets.txt"], say, tmp_path) as game:
        game.wait_for("Pets.")
        game.room.unplug()
        game.wait_for("I've lost the microphone")
        game.room.plug_in()
        game.wait_for("I'm back")
        game.win(0, "Ana", PETS[game.wait_for("Pets.")[-2]])
        game.wait_for("Pets.")
        game.room.freeze()
        game.wait_for("I've lost the microphone")
        print("continue", file=game.process.stdin, flush=True)
        word = PETS[game.wait_for("Pets.")[-2]]
        print(word, file=game.process.stdin, flush=True)
        game.wait_for(f"Ana: {word}")
        game.process.terminate()
        assert game.process.wait(PATIENCE) == 130


def test_without_campplus_voices_are_told_apart_by_texture(say, tmp_path):
    (tmp_path / "pets.txt").write_text("elephant\nsalamander\n")
    (tmp_path / model_path("words-en").name).symlink_to(model_path("words-en"))
    command = [*GAME, "texto", "--players", "Jennifer,Christopher", "--categories", "pets.txt"]
    with live_game(command, say, tmp_path, VOICE_GAME_MODELS=str(tmp_path)) as game:
        for voice in (1, 0):
            game.warm_up(voice, after=game.wait_for(WARM_UP))
        for voice, name in enumerate(["Christopher", "Jennifer"]):
            game.win(voice, name, PETS[game.wait_for("Pets.")[-2]])


def test_a_reading_comes_out_of_the_loudspeaker_on_the_clock(synthesiser):
    need_virtual_devices()
    with virtual_room() as room, room.taping() as tape:
        subprocess.run([*GAME, "read", "--bare", *["table"] * 5], env=room.environment, check=True, timeout=60)
    assert list(np.diff(onsets(tape[0]))) == pytest.approx([1] * 4, abs=0.0001)
