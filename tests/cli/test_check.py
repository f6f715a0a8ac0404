"""`voice-game check`."""

import json

import pytest

from voice_game.cli.main import main
from voice_game.words.folding import fold


@pytest.fixture
def check(lexicon, monkeypatch, capsys):
    monkeypatch.setattr("voice_game.cli.commands.check.open_lexicon", lambda lang: lexicon)  # loaded once, for speed
    return lambda *words: (main(["check", *map(str, words)]), *capsys.readouterr())


@pytest.mark.parametrize(
    ("words", "sentence"),
    [
        ("animal o um an otter", "otter fits animal O."),
        ("Animal B otter", "otter is in animal, but does not start with B."),
        ("city O otter", "otter is in animal, not in city."),
        ("animal Z zzyzzq", "'zzyzzq' is in no lexicon."),
    ],
)
def test_check_gives_the_verdict_in_plain_words(check, words, sentence):
    assert check(*words.split()) == (0, sentence + "\n", "")


@pytest.mark.parametrize(("words", "cause"), [("beast O otter", "no category"), ("animal 7 x", "letter"), ("", "Give")])
def test_check_refuses_a_call_that_cannot_be(check, words, cause):
    status, out, err = check(*words.split())
    assert (status, out) == (1, "")
    assert cause in err


BATCH = "animal\tH\thippo\nfirst_name\tB\tZoë\nfilm_tv\tM\tMonsters, Inc.\n"


@pytest.mark.parametrize(
    "data",
    [
        *(BATCH.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(BATCH.replace("\t", separator).encode() for separator in (" ", ",", ";", " \t ")),
        BATCH.replace("\n", "\t3\r\n\t\t\r\n").encode(),
        BATCH.replace("first_name", "First name").replace("film_tv", "Film & TV").encode(),
        ("Category\tLetter\tAnswer\n" + BATCH).encode(),
        ('"' + BATCH.replace("\t", '","').replace("\n", '"\n"')[:-1]).encode(),
    ],
)
def test_a_batch_reads_the_same_however_it_was_saved(check, tmp_path, data):
    (path := tmp_path / "batch.tsv").write_bytes(data)
    status, out, err = check("--batch", path)
    rows = [(row["verdict"], fold(row["word"])) for row in map(json.loads, out.splitlines())]
    assert (status, err) == (0, "")
    assert rows == [("fits", "hippopotamus"), ("wrong_letter", "zoe"), ("fits", "monstersinc")]


def test_a_bad_batch_line_is_named_and_the_verdicts_stay_in_step(check, tmp_path):
    (path := tmp_path / "batch.tsv").write_text("otter\nbeast\tO\totter\nanimal\tO\totter\n")
    status, out, err = check("--batch", path)
    assert status == 1
    assert [json.loads(line)["verdict"] for line in out.splitlines()] == ["unknown", "unknown", "fits"]
    assert [line.split(": ")[0] for line in err.splitlines()] == [f"{path}, line 1", f"{path}, line 2"]
