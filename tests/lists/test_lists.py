"""Lists as people type and save them."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voice_game.basics.errors import Problem
from voice_game.cli.wiring.words import account_of
from voice_game.host.dialogue.phrases import Phrases
from voice_game.lists.word_list import WordList, parse_rows, read_word_list
from voice_game.words.entries import HEADER, parse_entry
from voice_game.words.language import load_language


def parsed(text, code="en"):
    return WordList(Path("week.txt"), parse_rows(Path("week.txt"), text.splitlines(), code))


def lines_of(text, code="en"):
    assert parsed(text, code).complaints == []
    return list(map(str, parsed(text, code).entries))


@pytest.mark.parametrize(
    "text",
    [
        "Week 3:\nfox\npolar bear\nkettle",
        "Spelling list\nfox\npolar bear\nkettle",
        "Things we drew\n1. fox\n2. polar bear\n3. kettle",
        "Things we drew\n==============\nfox\npolar bear\nkettle",
        "Homework\n\nfox\npolar bear\nkettle",
        "Name: ________\nMonday:\nfox\npolar bear\nTuesday:\nkettle",
        "Animals\n1) fox\n2) polar bear\nKitchen\n1) kettle",
        "Week 3: fox, polar bear, kettle",
        "word\nfox\npolar bear\nkettle",
        "No.,Word\n1,fox\n2,polar bear\n3,kettle",
        "sep=;\nN°;Mot\n1;fox\n2;polar bear\n3;kettle",
        '"1","fox"\n"2","polar bear"\n"3","kettle"',
        '```csv\nWord,Meaning\nfox,"sly,\nand red"\npolar bear,big\twhite\nkettle,a pot\n```',
        "Unit 4: Animals\nfox\npolar bear\nkettle",
        "Spellings for Monday\nfox\npolar bear\nkettle",
        "1. fox\n2. polar bear\n3. kettle\n4.\n5.\nTest on Friday!",
        "1,fox\n2,polar bear\n3,kettle\n4,\n5,\n6,",
        "Things: fox, polar bear, kettle",
        "A: fox\nB: polar bear\nC: kettle",
        "fox - polar bear - kettle",
        "1 - fox, 2 - polar bear, 3 - kettle",
        "1 fox\t3 polar bear\n2 kettle",
        "1°) fox\n2\ufe0f\u20e3 polar bear\n1.3 kettle",
        "fox, polar bear, and kettle",
        "🦊 fox\n🐻 polar bear\n☕ kettle",
        "Mot;Genre\nfox;m\npolar bear;m\nkettle;f",
        "#;Word;Level\n1;fox;easy\n2;polar bear;hard\n3;kettle;hard",
        "Kind,Word\nwild,fox\nwild,polar bear\nhome,kettle",
        "Mot;Traduction\nfox;renard\npolar bear;ours blanc\nkettle;bouilloire",
        "fox, polar bear, kettle.",
        "fox\tpolar bear\nkettle",
        "fox, polar bear,\nkettle",
        "1. fox  2. polar bear  3. kettle",
        "(1) fox\n(2) polar bear\n(3) kettle",
        "a) fox\nb) polar bear\nc) kettle",
        "i. fox\nii. polar bear\niii. kettle",
        "21 - fox\n22 - polar bear\n23 - kettle",
        "#1 fox\n#2 polar bear\n#3 kettle",
        "1 fox\n2 polar bear\n4 kettle",
        "(1) fox\nb) polar bear\n3 - kettle",
        "\uf0b7\tfox\no\tpolar bear\n3\tkettle",
        "- [ ] fox\n- [x] polar bear\n☐ kettle",
        "✓ fox\n◦ polar bear\n→ kettle",
        "fox (animal)\n🐻‍❄️ polar bear\nkettle* ⭐",
        "**fox**\n“polar bear”\nkettle!",
        "fox: renard\npolar bear: ours blanc\nkettle: bouilloire",
        "fox - sly, red and wild\npolar bear - white, big\nkettle - boils water",
        "fox = zorro\npolar bear -> oso polar\nkettle → tetera",
        "fox | renard\npolar bear | ours blanc\nkettle | bouilloire",
        "fox,renard\npolar bear,ours blanc\nkettle,bouilloire",
        "fox\ta sly red animal\npolar bear\tit lives on the ice\nkettle\tit boils the water",
        "1,fox,hound\n2,polar bear,seal\n3,kettle,pot",
        "fox: renard, polar bear: ours blanc, kettle: bouilloire",
    ],
)
def test_a_dressed_list_gives_the_plain_one(text):
    assert lines_of(text) == ["fox", "polar bear", "kettle"]


@pytest.mark.parametrize(
    "text",
    [
        "Frozen\nMonsters, Inc.\n(500) Days of Summer\n12 Angry Men\nAlien: Romulus\nJeopardy!",
        "Monsters, Inc.",
        "(500) Days of Summer\nUp",
        "12 Angry Men\n13 Going on 30",
        "20,000 Leagues Under the Sea\nM*A*S*H",
        "1917; nineteen seventeen\n2012; twenty twelve\n300; three hundred",
        "A. A. Milne\nB. B. King\nC. S. Lewis",
        "12 Angry Men\n13 Going on 30\n28 Days Later",
        "3 bears\n4 seasons\n12 months",
        "0.5\n1.5\n2.5",
        "1:00\n2:30\n3:15",
        "answer\nappear\narrive",
        "word\nwork\nworld",
        "Star Wars: A New Hope\nStar Wars: The Last Jedi",
        "Monsters, Inc. | easy\nI, Robot | rare",
        "AC/DC\nQueen",
        "week\nmonth\nyear",
        "1\n2\n3",
        "sofa; couch | easy\nread [red]\nhippo | rare rude",
        "T-shirt\nx-ray\no'clock",
    ],
)
def test_what_only_looks_like_dressing_is_kept(text):
    assert lines_of(text) == text.splitlines()


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("Animals: fox, owl\nFood: egg, ham", "fox owl egg ham"),
        ("1. fox, owl, bat\n2. egg, ham, jam", "fox owl bat egg ham jam"),
        ("10, 20, 30\n40, 50, 60", "10 20 30 40 50 60"),
        ("1, 2, 3", "1 2 3"),
        ("fox\nowl\n✓ egg\n✓ ham", "fox owl egg ham"),
    ],
)
def test_no_word_is_taken_for_a_meaning_a_number_or_a_title(text, entries):
    assert lines_of(text) == entries.split()


def test_a_line_has_a_limit():
    assert "at most 5000 characters" in str(parsed("x" * 100_000 + "]").complaints[0])


def test_a_slash_parts_the_forms_of_one_answer():
    assert lines_of("rubbish/trash\nlift / elevator") == ["rubbish; trash", "lift; elevator"]


def test_french_words_keep_their_articles_and_lose_their_translations():
    assert lines_of("un boulanger : baker\nl'école : school", "fr") == ["un boulanger", "l'école"]


def test_a_file_with_the_header_is_read_by_the_format_alone():
    lines = ["Week 3:", "fox, owl", "bat (animal)", "sofa/couch", "(1) cat", "1; one"]
    assert lines_of("\n".join(["", HEADER, *lines])) == lines
    assert "more than one column" in str(parsed(f"{HEADER}\nfox\towl").complaints[0])


@pytest.mark.parametrize(
    ("text", "line", "why"),
    [
        ("big,large\nhappy,glad\nquick,fast", 1, "both were taken"),
        ("fox\nowl\nready, steady\nbat", 3, "has a comma"),
        ("fox; owl; bat; cat", 1, "one answer"),
        ("fox owl bat cat", 1, "one answer"),
    ],
)
def test_a_line_that_could_be_read_two_ways_is_named(text, line, why):
    (doubt,) = parsed(text).doubts
    assert f"line {line}," in str(doubt)
    assert why in str(doubt)


@pytest.mark.parametrize(
    ("code", "account"),
    [
        ("en", "week.txt: 2 words taken. Left out: headings (line 1), meanings (lines 2, 3) and remarks"),
        ("fr", "week.txt : 2 mots en tout. Laissés de côté : les titres (ligne 1), les définitions (lignes 2, 3) et"),
    ],
)
def test_the_account_of_a_list_gives_no_word_away(code, account):
    (sentence,) = account_of(Phrases(load_language(code)), parsed("Week 3:\nfox: renard\nowl 🦉: hibou", code))
    assert sentence.startswith(account)
    assert not any(word in sentence for word in ("fox", "renard", "owl", "hibou"))


@pytest.mark.parametrize("mark", "✓◦→☐…•")
def test_valid_utf_8_is_always_utf_8(tmp_path, mark):
    (path := tmp_path / "words.txt").write_text(f"# {mark}\ncafé", "utf-8")
    assert [row.raw for row in read_word_list(path, "en").rows] == [f"# {mark}", "café"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\3\4\0\0", "choose Save As"),
        (b"{\\rtf1\\ansi fox\\par}", "choose Save As"),
        (b"# voice-game words 2", "newer"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(tmp_path, data, cause):
    (path := tmp_path / "words.txt").write_bytes(data)
    with pytest.raises(Problem, match=cause):
        read_word_list(path, "en")


@given(st.lists(st.text() | st.text('ab1. \t;,:|[]()#"-/\v*'), max_size=5))
def test_any_list_gives_entries_that_can_be_stored_or_a_reason(lines):
    listed = parsed("\n".join(lines))
    assert all(parse_entry(str(entry)) == entry for entry in listed.entries)
    assert all(map(str, listed.complaints))


WORDS = {
    "fox": "renard", "owl": "hibou", "kettle": "bouilloire", "polar bear": "ours blanc", "ice cream": "glace",
    "ladder": "échelle", "X-ray": "radiographie", "crème brûlée": "dessert sucré", "window": "fenêtre", "seven": "sept",
    "Peru": "Pérou", "yo-yo": "jouet", "spoon": "cuillère", "witch": "sorcière", "sofa; couch": "canapé",
}  # fmt: skip
NUMBERS = ["{n}. ", "{n}) ", "({n}) ", "{n} - ", "{n};", "{n},", "{n}\t", "{n}.\t", "{a}) ", "({a}) "]
BULLETS = ["- ", "* ", "• ", "\uf0b7\t", "o\t", "☐ ", "[ ] ", "- [x] ", "✓ ", "◦ "]
REMARKS = ["", "", " (noun)", " (see page 2, top)", " 🍎", "*", " ⭐️", "  # from Ben"]
SEPARATORS = [": ", " : ", " - ", " \u2013 ", " = ", " → ", "\t"]
TITLES = ["Week 3:", "Our words:", "Spelling list", "# a comment"]


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(sorted(WORDS)), min_size=4, max_size=12, unique=True), st.randoms(use_true_random=False)
)
def test_any_list_in_any_dress_reads_back(tmp_path_factory, words, dice):
    layout = dice.choice(["plain", "marked", "mixed marks", "several a line"])
    separator, marker = dice.choice(["", dice.choice(SEPARATORS)]), dice.choice(NUMBERS + BULLETS)
    cells = [word.replace("; ", dice.choice(["; ", "/", " / "])) + dice.choice(REMARKS[:-1]) for word in words]
    if layout == "several a line":
        width, between = dice.randint(3, 5), dice.choice([", ", ",", "\t"])
        lines = [between.join(cells[at : at + width]) for at in range(0, len(cells), width)]
    else:
        lines = []
        for number, (word, cell) in enumerate(zip(words, cells, strict=True), 1):
            mark = {"plain": "", "marked": marker, "mixed marks": dice.choice(NUMBERS + BULLETS)}[layout]
            meaning = separator and separator + WORDS[word]
            lines.append(mark.format(n=number, a=chr(96 + number)) + cell + meaning + dice.choice(["", REMARKS[-1]]))
    titles = TITLES + ["Things we drew"] * ("mark" in layout)
    lines = [dice.choice(titles)] * dice.randint(0, 1) + lines
    text = dice.choice(["\n", "\r\n", "\n\n", " \n"]).join(lines)
    (path := tmp_path_factory.getbasetemp() / "dressed.txt").write_text(
        text, dice.choice(["utf-8", "utf-8-sig", "utf-16"])
    )
    listed = read_word_list(path, "en")
    if separator == "\t" and len(words) < 8 and listed.doubts:
        # Too few rows to show that the second column is French: English has "sept" and "canapé" too.
        assert [doubt.kind for doubt in listed.doubts] == ["both_columns"]
        assert list(map(str, listed.entries[::2])) == words, text
    else:
        assert (list(map(str, listed.entries)), listed.complaints) == (words, []), text
