"""Keeping the tests quick. One is slow if it uses a slow fixture, however indirectly.

`-m "not slow"` leaves the quick ones. A test that is slow for some other reason is marked `@pytest.mark.slow` by hand.

Three kinds of test each go to a worker of their own, which starts first. Those by voice and those in a browser then
share what they have loaded. A virtual device stalls if it is kept waiting, so every other worker gives way to its tests.
"""

import gc
import os

import pytest

# Before numpy loads. Its idle threads spin, and would starve the tests on the other cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(50_000)  # or the collector would keep walking through the lexicons and wordings

NICENESS = {"live": 0, "spoken": 7, "browser": 7, None: 12}  # by group
SLOW = {"recogniser", "campplus", "voice_model", "spare", "synthesiser", "voix", "browser", "cli", "virtual_devices"}


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: needs a model, a voice, a device, a browser, a download or a process")


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)
        if "virtual_devices" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("live"))
        elif "spoken" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("spoken"))
        elif "browser" in item.fixturenames or "[page" in item.name:
            item.add_marker(pytest.mark.xdist_group("browser"))


def pytest_runtest_setup(item):
    if hasattr(item.config, "workerinput") and hasattr(os, "nice"):
        group = item.get_closest_marker("xdist_group")
        os.nice(max(0, NICENESS[group and group.args[0]] - os.nice(0)))
