"""Neural networks, on an onnxruntime that reports to nobody. Import this wherever a library brings onnxruntime."""

from pathlib import Path
from typing import Any

import onnxruntime

from voice_game.basics.errors import Problem

onnxruntime.disable_telemetry_events()  # older Windows builds ignore the variable that the package sets


def open_network(path: Path) -> Any:
    """On one thread: the other cores are the synthesiser's and the screens'."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise Problem(f"{path} is not a usable model: delete it, then run `voice-game models`.") from error
