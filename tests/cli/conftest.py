import pytest

from support import Agon


@pytest.fixture
def agon(tmp_path):
    """Runs the real program in an empty folder of the test's own."""
    runner = Agon(tmp_path)
    yield runner
    runner.stop_all()
