"""Keeping the tests quick. One is slow if it uses a slow fixture, however indirectly.

`-m "not slow"` leaves the quick ones. A test that is slow for some other reason is marked `@pytest.mark.slow` by hand.
"""

import gc
import os

import pytest

# Before numpy loads. Its idle threads spin, and would starve the tests on the other cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(50_000)  # or the collector would keep walking through the lexicons and wordings

SLOW = {"recogniser", "campplus", "voice_model", "spare", "synthesiser", "voix", "browser", "cli", "virtual_devices"}


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: needs a model, a voice, a device, a browser, a download or a process")


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)
