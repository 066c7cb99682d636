import pytest

from tests.device.programs import Program


@pytest.fixture
def p():
    return Program()
