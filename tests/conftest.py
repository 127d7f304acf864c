import subprocess

import pytest

from screens import Display, Terminal
from support import BUILD, ROOT, Agon, compile_library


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


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """A folder in which agon is installed."""
    folder = tmp_path_factory.mktemp("prefix")
    subprocess.run(["cmake", "--install", BUILD, "--prefix", folder], check=True,
                   stdout=subprocess.DEVNULL)
    return folder


@pytest.fixture
def terminal(tmp_path):
    screen = Terminal(tmp_path)
    yield screen
    screen.close()


@pytest.fixture
def display(tmp_path):
    if b"libSDL2" not in (BUILD / "agon-view").read_bytes():
        pytest.skip("built without SDL2")
    screen = Display(tmp_path)
    yield screen
    screen.close()
