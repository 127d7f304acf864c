"""Under --sandbox a bot gets the interpreter and the libraries that it has outside, or no run."""

import os
import subprocess
import sys

import pytest

from programs import BOT, PYTHON, logs, short

PROBE = """#!/usr/bin/env python3
import sys
try:
    import book
    print("with", book.NAME, file=sys.stderr)
except ImportError:
    print("without", file=sys.stderr)
"""
SITE = "lib/python{}.{}/site-packages".format(*sys.version_info)
SYSTEM = {"PATH": "/usr/bin:/bin"}


@pytest.fixture(autouse=True)
def probe(agon):
    agon.write("mine/bot.py", PROBE + BOT.read_text()).chmod(0o755)


def match(command):
    return ["match", "battlesnake", "-b", f"a=cmd:{command}", "-b", "random", "--sandbox",
            *short(1), "--record", "a.agr"]


def log_of(agon, command, **variables):
    agon(*match(command), env={**SYSTEM, **variables})
    return logs(agon, "a.agr")["a"]


def make_environment(agon, python=PYTHON):
    subprocess.run([python, "-m", "venv", "--without-pip", agon.folder / ".venv"], check=True)
    agon.write(f".venv/{SITE}/book.py", "NAME = 'the environment'")
    return {"VIRTUAL_ENV": str(agon.folder / ".venv"),
            "PATH": f"{agon.folder}/.venv/bin:/usr/bin:/bin"}


@pytest.mark.parametrize("command", [
    "python3 mine/bot.py", "mine/bot.py", "env A=1 python mine/bot.py", "sh mine/run.sh"])
def test_a_bot_gets_the_active_virtual_environment(agon, command):
    agon.write("mine/run.sh", "exec python3 mine/bot.py")
    assert log_of(agon, command, **make_environment(agon)) == "with the environment\n"


def test_a_bot_gets_the_environment_that_it_names_even_on_an_interpreter_elsewhere(agon):
    python = agon.folder / "elsewhere/bin/python3"
    python.parent.mkdir(parents=True)
    python.symlink_to(PYTHON)
    make_environment(agon, python)
    assert log_of(agon, ".venv/bin/python mine/bot.py") == "with the environment\n"


def test_an_environments_settings_stay_out_of_sight(agon):
    variables = make_environment(agon)
    agon.write(".venv/pip.conf", "password")
    agon.write(f".venv/{SITE}/book.py", "import os; NAME = os.path.exists('.venv/pip.conf')")
    assert log_of(agon, "python3 mine/bot.py", **variables) == "with False\n"


def test_a_bot_gets_the_packages_in_the_home_folder(agon):
    agon.write(f"home/.local/{SITE}/book.py", "NAME = 'the user'")
    assert log_of(agon, "python3 mine/bot.py", HOME=str(agon.folder / "home")) == "with the user\n"


def test_a_bot_gets_its_library_path_unless_that_would_show_the_working_folder(agon):
    agon.write("libraries/book.py", "NAME = 'the path'")
    assert "PYTHONPATH names" in agon.error(*match("python3 mine/bot.py"),
                                            env={**SYSTEM, "PYTHONPATH": "."})
    assert log_of(agon, "python3 mine/bot.py", PYTHONPATH="libraries") == "with the path\n"


def test_a_bot_gets_the_python_that_a_version_manager_stands_for(agon):
    make_environment(agon)
    shim = agon.write("shims/python3", f'#!/bin/sh\nexec {agon.folder}/.venv/bin/python3 "$@"')
    shim.chmod(0o755)
    assert log_of(agon, "python3 mine/bot.py",
                  PATH=f"{agon.folder}/shims:/usr/bin:/bin") == "with the environment\n"


def test_an_environment_too_large_to_copy_is_shown_read_only_and_not_to_root(agon):
    variables = make_environment(agon)
    os.truncate(agon.write(f".venv/{SITE}/weights", ""), 600 * 2**20)
    agon.write(f".venv/{SITE}/book.py", "import os\n"
               "NAME = os.getuid() != 0, os.statvfs(__file__).f_flag & os.ST_RDONLY")
    assert log_of(agon, "python3 mine/bot.py", **variables) == "with (True, 1)\n"


def test_a_program_that_the_sandbox_would_swap_for_the_systems_is_refused(agon):
    shim = agon.write("shims/bash", '#!/bin/sh\nexec /bin/bash "$@"')
    shim.chmod(0o755)
    agon.write("mine/run.sh", "exec python3 mine/bot.py")
    variables = {"PATH": f"{shim.parent}:/usr/bin:/bin"}
    assert f"bash is {shim} here" in agon.error(*match("bash mine/run.sh"), env=variables)
    assert log_of(agon, "/bin/bash mine/run.sh", **variables) == "without\n"


def test_a_script_is_not_run_without_a_module_that_lies_hidden_beside_it(agon):
    agon("bot", "new", "python", "snake", "new")
    bot = (agon.folder / "new/bot.py").read_text()
    optional = "try:\n    import brain\nexcept ImportError:\n    pass\n"
    agon.write("bot.py", optional + bot)
    flags = ["match", "snake", "-b", "cmd:/usr/bin/python3 bot.py", "--sandbox",
             "--set", "max_ticks=1"]
    agon(*flags)
    agon.write("brain.py", "")
    assert "brain.py" in agon.error(*flags)
