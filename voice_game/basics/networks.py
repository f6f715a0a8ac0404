"""Opens ONNX models, with onnxruntime's telemetry off."""

from pathlib import Path
from typing import Any

from voice_game.basics.errors import unusable_model
from voice_game.basics.libraries import library


def load_onnxruntime() -> Any:
    """Call this too before using any library that runs on it."""
    onnxruntime = library("onnxruntime")
    onnxruntime.disable_telemetry_events()  # older Windows builds ignore ORT_DISABLE_TELEMETRY
    return onnxruntime


def open_network(path: Path) -> Any:
    """It runs on one thread, to leave the other cores to the synthesiser and the screens."""
    onnxruntime = load_onnxruntime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # they would keep the longest input's memory
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise unusable_model(path) from error
