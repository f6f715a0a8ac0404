"""Whatever is done to a stored file, it opens or is set aside, and the others are not affected."""

import contextlib
import json
import shutil
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random

import pytest
from parts import borrowed
from party import Party, WatchedTwin

from voice_game.audio.clock import frames
from voice_game.basics.errors import Problem
from voice_game.cli.main import main
from voice_game.events import Called, KeysEnded, Typed
from voice_game.host.catalogue import START_STATES
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.evening import Evening
from voice_game.host.loop.driver import Driver
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.room import Room
from voice_game.lists.word_list import read_word_list
from voice_game.storage import journal as journals
from voice_game.storage.delivery import Delivery
from voice_game.storage.journal import claim_unfinished, read_journals
from voice_game.storage.voices import load_prints

FORMATS = Path(__file__).parents[1] / "formats"
SEEDS = 40
ODD = [
    None,
    "",
    "x",
    "[",
    "Ana",
    "Zed",
    0,
    -1,
    99,
    10**30,
    1e300,
    -0.5,
    True,
    [],
    [""],
    [0],
    {},
    "0001-01-01T00:00:00Z",
]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def edited(data, dice):
    """One value changed or taken out, one line moved, or one byte spoilt."""
    lines, kind = [json.loads(line) for line in data.splitlines()], dice.random()
    if kind < 0.1:
        at = dice.randrange(len(data))
        return data[:at] + dice.randbytes(1) + data[at + 1 :] * dice.randrange(2)
    if kind < 0.2:
        lines.insert(dice.randrange(len(lines)), lines.pop(dice.randrange(len(lines))))
    else:
        holder, key = dice.choice(list(places(dice.choice(lines))) if kind < 0.6 else list(places(lines)))
        if dice.random() < 0.15:
            del holder[key]
        else:
            holder[key] = dice.choice(ODD)
    return "".join(f"{json.dumps(line)}\n" for line in lines).encode()


def resume(lexicon, journal):
    """With a reply each second, and then no more keys."""
    with borrowed(lexicon):
        room = Room(twin := WatchedTwin(), Phrases(lexicon.language))
        sent = [*(Typed(text, 1) for text in ("yes", "ready", "no", "pass", "challenge", "yes")), KeysEnded()]
        twin.later = {frames(second): partial(room.inbox.put, each) for second, each in enumerate(sent)}
        Driver(Keeper(room, lambda: (lexicon, []), unfinished=journal)).host(Evening().talk())


@pytest.mark.parametrize("sample", sorted(FORMATS.glob("*/games/*.jsonl")), ids=lambda path: path.stem[-4:])
def test_an_edited_game_breaks_no_command(home, lexicon, sample):
    whole = b"".join(line for line in sample.read_bytes().splitlines(True) if b"Finished" not in line)
    opened = 0
    for seed in range(SEEDS):
        shutil.rmtree(home, ignore_errors=True)
        (home / "games").mkdir(parents=True)
        (home / "games" / sample.name).write_bytes(data := edited(whole, Random(seed)))
        try:
            assert main(["history"]) == 0
            if journal := claim_unfinished(read_journals(START_STATES, [])):
                opened += 1
                resume(lexicon, journal)
            main(["forget", "Ana"])
        except Exception as error:
            error.add_note(f"with seed {seed}:\n{data.decode(errors='replace')}")
            raise
    assert 0 < opened < SEEDS


@pytest.mark.parametrize("sample", ["1/settings.json", "1/voices/voice-ana.json", "2/voices/voice-ana.json"])
def test_edited_settings_and_voices_open_or_are_refused(home, sample):
    home.mkdir()
    path, refused = home / Path(sample).name, 0
    for seed in range(150):
        path.write_bytes(edited((FORMATS / sample).read_bytes(), Random(seed)))
        try:
            Delivery.load() if "settings" in sample else load_prints(path)
        except Problem:
            refused += 1
    assert 0 < refused < 150


def test_house_words_of_any_bytes_open_or_are_refused(tmp_path):
    whole, entries = b"".join(path.read_bytes() for path in FORMATS.glob("1/words/en/*")), 0
    for seed in range(300):
        dice, data = Random(seed), bytearray(whole)
        for _ in range(dice.randint(1, 6)):
            data[dice.randrange(len(data))] = dice.choice(b'[]|;,#"\t\n\r\0\xff\xc3 1.:(')
        (tmp_path / "words.txt").write_bytes(data)
        with contextlib.suppress(Problem):
            entries += len(read_word_list(tmp_path / "words.txt", "en").entries)
    assert entries


def test_a_card_with_no_letters_sets_only_its_own_game_aside(home, capsys):
    shutil.copytree(FORMATS / "1", home)
    texto = min((home / "games").glob("*.jsonl"))
    texto.write_text(texto.read_text().replace('"RGQ"', '""'))
    assert main(["history"]) == 0
    printed, complained = capsys.readouterr()
    assert "Picto Rush" in printed and "set aside" in complained


def test_after_the_clock_goes_back_the_game_begun_last_is_still_the_latest(lexicon, monkeypatch):
    class Yesterday(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) - timedelta(days=1)

    def script(p):
        yield Called

    Party(lexicon).play(script, players=["Early"])
    monkeypatch.setattr(journals, "datetime", Yesterday)
    Party(lexicon).play(script, players=["Late"])
    monkeypatch.setattr(journals, "datetime", datetime)
    assert claim_unfinished(read_journals(START_STATES, [])).state.players == ("Late",)
