"""An offline host that runs Texto and Picto Rush by voice. Its public surface is the `voice-game` command."""

import os

# onnxruntime reports to Microsoft unless this is set before it is imported. Here, it is set in every process of ours.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and the arrays here are tiny
