"""A table's own words and categories, and `voice-game words`."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from voice_game.cli.main import main
from voice_game.cli.wiring.settings import category_files
from voice_game.cli.wiring.words import lexicon_with, read_own_lists
from voice_game.games.settings import Settings
from voice_game.games.texto import Call
from voice_game.games.texto_calls import Calls
from voice_game.storage.house_words import HouseWords
from voice_game.words.entries import Level, parse_entry, read_entries
from voice_game.words.lexicon import Lexicon, with_own
from voice_game.words.verdict import Fit, judge_written


def read_lexicon(language, files=None):
    return lexicon_with(language, *read_own_lists(language, files))


@pytest.fixture
def run(capsys, monkeypatch, recogniser):
    monkeypatch.setattr("voice_game.cli.commands.words.load_recogniser", lambda *_: recogniser)
    return lambda *words: (main(list(words)), *capsys.readouterr())


@pytest.fixture
def folder(home):
    (folder := home / "words" / "en").mkdir(parents=True)
    return folder


def test_a_word_is_added_listed_played_and_removed(run):
    assert "No house words yet" in run("words")[1]
    assert run("words", "add", "animal", "moon rabbit; jade hare | easy") == (0, "Added moon rabbit to animal.\n", "")
    assert run("words", "list")[1] == "animal\tmoon rabbit; jade hare | easy\n"
    assert run("check", "animal", "J", "jade hares")[1] == "jade hare fits animal J.\n"
    assert run("words", "remove", "animal", "Jade", "Hare")[0] == 0
    assert "No house words yet" in run("words", "list", "animal")[1]


def test_a_shipped_word_cannot_be_removed(run):
    status, _, err = run("words", "remove", "animal", "otter")
    assert status == 1
    assert "shipped words cannot be removed" in err


def test_adding_says_when_a_word_cannot_be_heard(run):
    assert "snorfblat cannot be heard" in run("words", "add", "animal", "snorfblat")[1]
    assert "cannot be heard" not in run("words", "add", "animal", "snorfblat [snore flat]")[1]
    assert run("words")[1] == "animal\tsnorfblat [snore flat]\n"


def test_adding_a_shipped_word_says_so_and_knows_its_sound(run):
    out = run("words", "add", "animal", "quokka")[1]
    assert "has quokka already" in out
    assert "cannot be heard" not in out


@pytest.mark.parametrize("text", ["# note", "otter | eazy", "!!!", "one\ttwo", "1. 2. three"])
def test_what_would_not_read_back_is_not_added(run, home, text):
    status, _, err = run("words", "add", "animal", text)
    assert (status, home.exists()) == (1, False)
    assert "cannot be added" in err


def test_a_category_name_cannot_lead_out_of_the_folder(run, folder):
    run("words", "add", "../../pets", "rex")
    assert HouseWords("en").files() == {"pets": [folder / "pets.txt"]}


def test_a_new_category_comes_with_its_first_word_and_goes_with_its_last(run):
    assert "--categories space_things" in run("words", "add", "Space things", "comet")[1]
    assert run("check", "space things", "C", "comets")[1] == "comet fits space_things C.\n"
    run("words", "remove", "space_things", "comet")
    assert HouseWords("en").files() == {}


def test_a_file_of_ones_own_is_a_category_where_one_answer_makes_a_call(lexicon, recogniser, tmp_path):
    (path := tmp_path / "Week 3.txt").write_text("1. because\n2. friend | rare\n3. Friends\n4. snorfblat\n")
    own, complaints = read_lexicon(lexicon.language, category_files(lexicon.language, [], [str(path)]))
    calls = Calls(own, recogniser.can_hear)
    assert complaints == []
    assert calls.supply(Settings(categories=("week_3",))) == {Call("week_3", "B"): 1, Call("week_3", "F"): 1}
    assert calls.example(Call("week_3", "B"), (), Random(1)) == "because"


def test_a_bad_line_or_file_is_named_and_the_game_goes_on(run, folder):
    (folder / "animal.txt").write_text("# ours\nsnark [oops\nmoon rabbit\n")
    (folder / "food.txt").write_bytes(b"PK\3\4\0\0")
    status, out, err = run("check", "animal", "M", "moon rabbit")
    assert (status, out) == (0, "moon rabbit fits animal M.\n")
    assert f"{folder / 'animal.txt'}, line 2, was left out" in err
    assert f"{folder / 'food.txt'} is not plain text" in err


def test_editing_keeps_notes_bad_lines_and_accents(run, folder):
    (path := folder / "food.txt").write_bytes("# Zoë's\r\nsnark [oops\r\n- gloop\r\ncafé cake".encode("cp1252"))
    run("words", "remove", "food", "gloop")
    run("words", "add", "food", "mud cake")
    assert path.read_text("utf-8") == "# Zoë's\nsnark [oops\ncafé cake\nmud cake\n"


def test_a_file_from_a_newer_version_is_left_alone(run, folder):
    (path := folder / "animal.txt").write_text(text := "# voice-game words 2\nsnark\n")
    assert "upgrade" in run("words", "add", "animal", "boojum")[2]
    assert path.read_text() == text


@pytest.mark.parametrize("name", ["Film & TV.txt", "film and tv.TXT", "filmtv.txt", "film_tv.txt.txt"])
def test_a_file_joins_its_category_however_it_is_named(folder, name):
    for file in (name, "._film_tv.txt", "~$film_tv.txt", "notes.docx", "!.txt"):
        (folder / file).write_text("x")
    assert HouseWords("en").files() == {"film_tv": [folder / name]}


def test_words_added_at_the_same_time_are_all_kept(folder):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: HouseWords("en").add("animal", parse_entry(f"beast {number}")), range(8)))
    assert len(read_entries(folder / "animal.txt")[0]) == 8


def joined(lexicon, category, listed, own):
    entries = with_own(lexicon.language, category, list(map(parse_entry, listed)), map(parse_entry, own))
    return list(map(str, entries))


@pytest.mark.parametrize("line", ["hippopotamus", "Hippo", "hippos", "a hippo | rare"])
def test_a_shipped_word_does_not_become_a_second_answer(lexicon, line):
    assert joined(lexicon, "animal", ["hippopotamus; hippo"], [line]) == ["hippopotamus; hippo"]


@pytest.mark.parametrize(
    ("category", "listed", "own", "expected"),
    [
        ("animal", ["hippo"], ["river horse; hippo", "river horses"], ["hippo; river horse"]),
        ("animal", ["quoll | rare"], ["quoll [call] | easy"], ["quoll; quoll [call] | easy"]),
        ("animal", ["cat", "dog"], ["cat; dog"], ["cat", "dog"]),
        ("animal", ["cock | rare rude"], ["cock"], ["cock | rude"]),
        ("film_tv", ["The Matrix", "Alien"], ["Matrix", "Aliens"], ["The Matrix", "Alien", "Aliens"]),
        ("celebrity", ["Will Smith; Smith"], ["Jo Smith; Smith"], ["Will Smith; Smith", "Jo Smith; Smith"]),
    ],
)
def test_an_own_entry_lends_a_listed_one_only_what_is_new(lexicon, category, listed, own, expected):
    assert joined(lexicon, category, listed, own) == expected


def test_a_house_alias_is_the_shipped_answer(lexicon, folder):
    (folder / "animal.txt").write_text("river horse; hippo\n")
    own, _ = read_lexicon(lexicon.language)
    assert judge_written(own, "animal", "R", "river horse").sense.entry.name == "hippopotamus"
    assert len(own.entries["animal"]) == len(lexicon.entries["animal"])


def test_a_word_taught_in_a_game_counts_at_once(lexicon):
    small = Lexicon(lexicon.language, {"animal": [parse_entry("hippopotamus; hippo")]})
    assert judge_written(small, "animal", "W", "wolpertingr").fit == Fit.UNKNOWN
    small.add("animal", parse_entry("wolpertinger | rare"))
    small.add("animal", parse_entry("hippos | rare"))
    assert judge_written(small, "animal", "W", "wolpertingr").fit == Fit.FITS
    assert judge_written(small, "animal", "H", "hippos").sense.entry.level == Level.KNOWN


@pytest.mark.parametrize(
    ("arguments", "entries", "said"),
    [
        (["Mum,", "Dad,", "Gran"], ["Mum", "Dad", "Gran"], '3 answers to family: "Mum", "Dad", "Gran".'),
        (["Mum,Dad"], ["Mum", "Dad"], "2 answers"),
        (["Uncle Joe", "Gran"], ["Uncle Joe", "Gran"], "2 answers"),
        (["Mum", "Dad", "Gran"], ["Mum Dad Gran"], 'one answer to family: "Mum Dad Gran". For several, put commas'),
        (["bat (animal)", "sofa/couch"], ["bat", "sofa; couch"], "2 answers"),
        (["Joe, Jr."], ["Joe, Jr."], "Added Joe, Jr. to family."),
        (["Gran", "[gran ma]", "|", "easy,", "rude"], ["Gran [gran ma] | easy rude"], "Added Gran to family."),
        (["Uncle", "--lang", "en", "Joe"], ["Uncle Joe"], "one answer"),
    ],
)
def test_commas_part_entries_and_the_reply_shows_how_many_there_were(run, arguments, entries, said):
    assert said in run("words", "add", "family", *arguments)[1]
    assert run("words")[1].splitlines() == [f"family\t{entry}" for entry in entries]


def test_adding_over_an_entry_loses_nothing(run, folder):
    (path := folder / "animal.txt").write_text("zorb [sorb]; zorbie | easy  # Lily's\n")
    run("words", "add", "animal", "Zorb")
    run("words", "add", "animal", "zorbie")
    assert path.read_text() == "zorb [sorb]; zorbie | easy  # Lily's\n"
    assert "it is now" in run("words", "add", "animal", "zorb [zorp]; moon cat")[1]
    assert path.read_text() == "zorb [zorp]; zorb [sorb]; zorbie; moon cat | easy # Lily's\n"


def test_words_that_differ_by_an_accent_come_and_go_apart(run):
    for word in ("tâche", "tache"):
        assert run("words", "add", "--lang", "fr", "dictée", word)[0] == 0
    assert run("words", "--lang", "fr")[1] == "dictee\ttâche\ndictee\ttache\n"
    run("words", "remove", "--lang", "fr", "dictée", "tache")
    assert run("words", "remove", "--lang", "fr", "dictée", "taché")[0] == 1
    assert run("words", "--lang", "fr")[1] == "dictee\ttâche\n"


def test_editing_a_dressed_list_keeps_its_words_and_all_that_was_round_them(run, folder):
    (path := folder / "week.txt").write_text("Week 3:\n✓ café: a drink\n✓ owl: a bird\n", "utf-8")
    run("words", "add", "week", "spelling list")
    run("words", "remove", "week", "owl")
    run("words", "add", "week", "hey, you, there")
    assert run("words")[1] == "week\tcafé\nweek\tspelling list\nweek\they, you, there\n"
    assert all(line in path.read_text("utf-8") for line in ("Week 3:", "✓ café: a drink"))


def test_a_spreadsheet_in_the_folder_is_used_and_a_document_is_named(run, folder):
    (folder / "food.csv").write_text("No,Word\n1,gloop\n2,mud cake\n")
    (folder / "food.docx").write_bytes(b"PK\3\4\0")
    run("words", "add", "food", "slime pie")
    _, out, err = run("words")
    assert out == "food\tslime pie\nfood\tgloop\nfood\tmud cake\n"
    assert "food.docx is not used: open it, choose Save As" in err
    assert "food.csv: 2 words taken. Left out: headings (line 1)." in err


@pytest.mark.parametrize("name", ["week", "the words that we have to learn for the test on Friday"])
def test_sources_with_one_name_are_one_category(lexicon, folder, tmp_path, name):
    paths = [each / f"{name}.txt" for each in (folder, tmp_path / "a", tmp_path / "b")]
    for path, word in zip(paths, ["fox", "owl", "bat"], strict=True):
        path.parent.mkdir(exist_ok=True)
        path.write_text(word)
    (category,) = files = category_files(lexicon.language, [], list(map(str, paths[1:])))
    assert [entry.name for entry in read_lexicon(lexicon.language, files)[0].entries[category]] == ["fox", "owl", "bat"]


def test_long_file_names_that_begin_alike_are_two_categories(lexicon, tmp_path):
    paths = [tmp_path / f"spelling words for year three, autumn term, week {week}.txt" for week in (1, 2)]
    for path in paths:
        path.write_text("fox")
    assert len(category_files(lexicon.language, [], list(map(str, paths)))) == 2
