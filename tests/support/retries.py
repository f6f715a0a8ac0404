"""A player who must say something again, or say who spoke, has been let down once. Every such retry is counted here.

A test accepts none, unless it is marked `@pytest.mark.retries(n)`. The run ends by listing those that were made.
"""

import pytest

_made, _allowed = [], 0  # in the test that is running
_reported = {}  # by test. The workers of a parallel run send theirs with their reports.


def retry(what):
    _made.append(what)
    assert len(_made) <= _allowed, f"{_allowed} retries are allowed, and these were needed: {_made}"


@pytest.fixture(autouse=True)
def _counted(request):
    global _made, _allowed
    marker = request.node.get_closest_marker("retries")
    _made, _allowed = [], marker.args[0] if marker else 0
    yield
    request.node.user_properties += [("retry", what) for what in _made]


def pytest_configure(config):
    config.addinivalue_line("markers", "retries(n): how often the players may have to repeat themselves")


def pytest_runtest_logreport(report):
    if made := [what for name, what in report.user_properties if name == "retry"]:
        _reported[report.nodeid] = made


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section(f"retries by the players: {sum(map(len, _reported.values()))}")
    for test, made in sorted(_reported.items()):
        terminalreporter.line(f"{test}: {'; '.join(made)}")
