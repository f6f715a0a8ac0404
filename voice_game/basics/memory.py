"""Linux keeps what a native library has freed, in case the program wants it again. A Raspberry Pi cannot spare it."""

import ctypes
import sys


def give_back_memory() -> None:
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):  # only glibc has it
        trim(0)
