import pytest

from support import ROOT, Agon, compile_library


@pytest.fixture
def agon(tmp_path):
    """Runs the real program in an empty folder of the test's own."""
    runner = Agon(tmp_path)
    yield runner
    runner.stop_all()


@pytest.fixture(scope="session")
def plugin(tmp_path_factory):
    """The library of plugins/bots.c."""
    library = tmp_path_factory.mktemp("plugin") / "bots.so"
    return compile_library(ROOT / "tests/cli/plugins/bots.c", library)
