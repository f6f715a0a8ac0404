"""A player who must say something again, or say who spoke, has been let down once. Every such retry is counted here.

A test accepts none, unless it is marked `@pytest.mark.retries(n)`. The run ends by listing those that were made.
"""

import pytest

_made = {}  # by test
_test, _allowed = "", 0


def retry(what):
    made = _made.setdefault(_test, [])
    made.append(what)
    assert len(made) <= _allowed, f"{_allowed} retries are allowed, and these were needed: {made}"


@pytest.fixture(autouse=True)
def _counted(request):
    global _test, _allowed
    marker = request.node.get_closest_marker("retries")
    _test, _allowed = request.node.nodeid, marker.args[0] if marker else 0


def pytest_configure(config):
    config.addinivalue_line("markers", "retries(n): how often the players may have to repeat themselves")


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section(f"retries by the players: {sum(map(len, _made.values()))}")
    for test, made in _made.items():
        terminalreporter.line(f"{test}: {'; '.join(made)}")
