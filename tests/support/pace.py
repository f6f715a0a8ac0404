"""Keeping the tests quick. One is slow if it uses a slow fixture, however indirectly.

`-m "not slow"` leaves the quick ones. A test that is slow for some other reason is marked `@pytest.mark.slow` by hand.

Three kinds of test each go to a worker of their own, which starts first. Those on virtual devices must not be kept
waiting, and the other two share what they have loaded. The workers with the rest give way to them.
"""

import gc
import os

import pytest

# Before numpy loads. Its idle threads spin, and would starve the tests on the other cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(50_000)  # or the collector would keep walking through the lexicons and wordings

GIVING_WAY = 5  # niceness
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
    is_a_worker = hasattr(item.config, "workerinput")
    if is_a_worker and not item.get_closest_marker("xdist_group") and hasattr(os, "nice"):
        os.nice(max(0, GIVING_WAY - os.nice(0)))
