import pytest

from tests.support.client import Client


@pytest.fixture
def client():
    with Client() as client:
        yield client
