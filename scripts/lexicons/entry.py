"""Lexicon lines."""
import re, unicodedata
from dataclasses import dataclass
@dataclass(frozen=True)
class Form:
    text: str
    spoken: str | None = None
@dataclass(frozen=True)
class Entry:
    forms: tuple[Form, ...]
    tags: frozenset[str] = frozenset()
def tokens(text):
    t = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)).lower().replace("&", " and ").replace("’", "'")
    return [w for x in re.split(r"[\s-]+", t) if (w := re.sub(r"[^\w']", "", x).strip("'"))]
def key(text):
    return "".join(tokens(text)).replace("'", "")
def parse(line):
    body, _, tags = line.partition("|")
    forms = []
    for p in body.split(";"):
        m = re.fullmatch(r"\s*(.*?)\s*(?:\[(.*)\])?\s*", p)
        if m[1]: forms.append(Form(m[1], m[2]))
    return Entry(tuple(forms), frozenset(tags.split()))
def render(e):
    return "; ".join(f.text + (f" [{f.spoken}]" if f.spoken else "") for f in e.forms) + (" | " + " ".join(sorted(e.tags)) if e.tags else "")
def plain(text, rare=False):
    return Entry((Form(text),), frozenset({"rare"} if rare else ()))
