import pytest

from argmine.suggest.suggester import rule_suggester


@pytest.fixture(scope="session")
def english():
    return rule_suggester("en")


@pytest.fixture(scope="session")
def german():
    return rule_suggester("de")
