"""What people put round one word: a remark in parentheses, an emoji, a star, or a slash before another form."""

import re
import unicodedata

from voice_game.lists.known import is_a_name
from voice_game.lists.rows import split
from voice_game.words.language import load_language

PICTURES = ("So", "Sk", "Co", "Cf", "Me")  # Unicode's categories for emoji and their parts, and for invisible marks
STRAY = ' *_~^\u2020\u2021\u2022\u00b7"\u201c\u201d\u00ab\u00bb,'

_REMARK = re.compile(r"(?<=\S)\s*\([^()]*\)|^\([a-z]+\)\s+(?=[a-z])|\s*\[[\sxX]?\]$")
_SLASH = re.compile(r"(?<=[^\W\d_]{2})\s*/\s*(?=[^\W\d_]{2}|[^\W\d_]['\s])")
_PART = re.compile(r"[^;|\[\]]+(?=[;|\[]|$)")


def trimmed(cell: str, code: str) -> tuple[str, bool]:
    """The cell in the format of a word file, and whether it lost a remark or a mark."""
    text = "".join(mark for mark in unicodedata.normalize("NFC", cell) if not _is_a_picture(mark)).strip()
    if not (re.search(r"[(/]", text) and is_a_name(text, code)):
        text = _REMARK.sub("", text)
        forms = "; ".join(form for form in split(text, _SLASH) if form not in load_language(code).articles) or text
    else:
        forms = text
    bare = _PART.sub(lambda part: _without_marks(part[0]), forms)
    return bare, text != unicodedata.normalize("NFC", cell) or len(bare.replace(" ", "")) < len(forms.replace(" ", ""))


def _is_a_picture(mark: str) -> bool:
    return (unicodedata.category(mark) in PICTURES and mark != "\N{DEGREE SIGN}") or mark in "\ufe0e\ufe0f"


def _without_marks(form: str) -> str:
    """A capital shows that a last full stop or question mark belongs to a name: *Jeopardy!*"""
    bare = form.strip(STRAY)
    if re.fullmatch(r"['\u2018].*['\u2019]", bare):
        bare = bare[1:-1]
    return bare.rstrip(STRAY + ".!?\u2026:") if bare[:1].islower() else bare
