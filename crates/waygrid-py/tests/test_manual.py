"""Runs the sessions that the manual shows."""

import doctest
from pathlib import Path

ROOT = Path(__file__).parents[3]


def test_the_manual_prints_what_it_shows(monkeypatch):
    monkeypatch.chdir(ROOT)
    # A fence would otherwise count as part of the last output.
    text = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("```", "\n")
    sessions = doctest.DocTestParser().get_doctest(text, {}, "python.md", "docs/python.md", 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(sessions)
    assert result.attempted > 0
    assert result.failed == 0
