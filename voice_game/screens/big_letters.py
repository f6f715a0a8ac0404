"""Block letters, for a terminal that is read from across a table."""

from functools import lru_cache

from anyascii import anyascii

HEIGHT = 5  # lines
WIDTH = 5  # columns, and one more between letters
_SHEETS = {
    "ABCDEFGHIJKLM": """
        .###. ####. .#### ####. ##### ##### .#### #...# ##### ....# #...# #.... #...#
        #...# #...# #.... #...# #.... #.... #.... #...# ..#.. ....# #..#. #.... ##.##
        ##### ####. #.... #...# ####. ####. #..## ##### ..#.. ....# ###.. #.... #.#.#
        #...# #...# #.... #...# #.... #.... #...# #...# ..#.. #...# #..#. #.... #...#
        #...# ####. .#### ####. ##### #.... .#### #...# ##### .###. #...# ##### #...#
    """,
    "NOPQRSTUVWXYZ": """
        #...# .###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####
        ##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#.
        #.#.# #...# ####. #.#.# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#..
        #..## #...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## .#.#. ..#.. .#...
        #...# .###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####
    """,
    "0123456789-' ": """
        .###. ..#.. ####. ####. #..#. ##### .###. ##### .###. .###. ..... ..#.. .....
        #..## .##.. ....# ....# #..#. #.... #.... ....# #...# #...# ..... ..#.. .....
        #.#.# ..#.. .###. .###. ##### ####. ####. ...#. .###. .#### .###. ..... .....
        ##..# ..#.. #.... ....# ...#. ....# #...# ..#.. #...# ....# ..... ..... .....
        .###. .###. ##### ####. ...#. ####. .###. ..#.. .###. .###. ..... ..... .....
    """,
}
_SHAPES = {
    character: sheet.split()[place :: len(characters)]
    for characters, sheet in _SHEETS.items()
    for place, character in enumerate(characters)
}


@lru_cache(32)
def big(text: str, width: int, stretch: int = 1) -> str:
    """In block letters if they fit, and if there is one for each character. Otherwise in capitals."""
    plain = anyascii(text).upper()
    if not set(plain) <= set(_SHAPES) or len(plain) * (WIDTH + 1) * stretch > width:
        return text.upper()
    rows = (".".join(_SHAPES[character][row] for character in plain) for row in range(HEIGHT))
    return "\n".join(row.replace("#", "█" * stretch).replace(".", " " * stretch) for row in rows)
