import pytest
from support.page import PATIENCE_MS
from support.phone_pages import Party


@pytest.fixture
def party(browser):
    """Fails its test on any script error, alert, missing file or request that leaves the app."""
    party = Party(browser, PATIENCE_MS)
    yield party
    party.close()
    assert party.faults == []
