"""Opens ONNX models, with onnxruntime's telemetry off. Import this too before any library that uses onnxruntime."""

from pathlib import Path
from typing import Any

import onnxruntime

from voice_game.basics.errors import Problem

onnxruntime.disable_telemetry_events()  # older Windows builds ignore ORT_DISABLE_TELEMETRY


def open_network(path: Path) -> Any:
    """It runs on one thread, to leave the other cores to the synthesiser and the screens."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise Problem(f"{path} is not a usable model: delete it, then run `voice-game models`.") from error
