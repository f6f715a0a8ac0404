"""The words that a Vosk model can output."""

import struct
from pathlib import Path

from voice_game.basics.models import manifest

MODEL = "vosk-model-small-en-us-0.15"
SYMBOL_TABLE_MAGIC = struct.pack("<i", 2125658996)


def model_folder(models: Path | None) -> Path:
    return models / MODEL if models else next(model.path for model in manifest().values() if model.name == MODEL)


def read_vocabulary(model: Path) -> frozenset[str]:
    """Vosk can look a word up but cannot list them, so read the OpenFst symbol table at the start of its grammar."""
    data = (model / "graph" / "Gr.fst").read_bytes()
    position = data.index(SYMBOL_TABLE_MAGIC) + len(SYMBOL_TABLE_MAGIC)

    def string_and_number() -> str:
        nonlocal position
        (length,) = struct.unpack_from("<i", data, position)
        start = position + 4
        position = start + length + 8
        return data[start : start + length].decode("utf-8")

    string_and_number()  # the table's name and its next free id
    (size,) = struct.unpack_from("<q", data, position)
    position += 8
    return frozenset(string_and_number() for _ in range(size))
