"""The installed program, its man page and completion, and a user's own game built against it."""

import ctypes
import gzip
import json
import shutil
import subprocess

import pytest

from support import BUILD, GAMES, ROOT


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_installed_program_plays_every_game_from_any_folder(prefix, tmp_path):
    for game in GAMES:
        out = run(prefix / "bin/agon", "tournament", game, "--seeds", "1", "--json",
                  "--set", "max_ticks=50", cwd=tmp_path)
        assert len(json.loads(out)["standings"]) == 4


def test_the_apparmor_profile_is_installed_where_the_package_looks_for_it(prefix):
    assert "userns," in (prefix / "share/agon/apparmor-profile").read_text()
    assert "/usr/share/agon/apparmor-profile" in (ROOT / "packaging/postinst").read_text()


def test_the_man_page_has_each_command_and_its_options(prefix):
    page = gzip.decompress((prefix / "share/man/man1/agon.1.gz").read_bytes()).decode()
    assert ".SS replay verify" in page and r"\-\-gauntlet" in page and str(ROOT) not in page


@pytest.mark.parametrize("typed, offered", [
    ("tou", "tournament"), ("replay ve", "verify"), ("match bat", "battlesnake"),
    ("tournament snake --ga", "--gauntlet"), ("match snake -b pl", "planner"),
    ("bot check tr", "trek"), ("standings x", ""),
])
def test_bash_completes(prefix, typed, offered):
    script = f"""source {prefix}/share/bash-completion/completions/agon
        COMP_WORDS=({prefix}/bin/agon {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _agon "${{COMP_WORDS[0]}}" "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"
        echo "${{COMPREPLY[*]}}" """
    assert run("bash", "-c", script).strip() == offered


def test_a_game_built_outside_the_tree_gets_the_whole_command_line(prefix, tmp_path, terminal):
    shutil.copytree(prefix / "share/agon/examples/coins", tmp_path / "source")
    run("cmake", "-S", "source", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}",
        cwd=tmp_path)
    run("cmake", "--build", "build", cwd=tmp_path)
    assert "18 tests" in run(tmp_path / "build/conformance")

    def coins(*arguments):
        return run(tmp_path / "build/coins", *arguments, cwd=tmp_path)

    standings = json.loads(coins("tournament", "coins", "-o", "a.db", "--json"))["standings"]
    assert [row["bot"] for row in standings] == ["chaser", "random"]
    assert "200 replays verified" in coins("replay", "verify", "a.db")
    assert json.loads(coins("profile", "coins", "--seconds", "0.2", "--json"))["allocations"] == 0
    coins("replay", "render", "a.db:0", "-o", "a.png")
    coins("report", "a.db", "-o", "a.html")
    (tmp_path / "t.toml").write_text('game = "coins"\nseeds = 3\n')
    coins("check", "t.toml", "--update")
    coins("check", "t.toml", "--sync")
    for language in ("python", "plugin"):
        starter = json.loads(coins("bot", "new", language, "coins", language, "--json"))
        run("sh", "-c", starter["build"] or "true", cwd=tmp_path)
        coins("bot", "check", "coins", starter["spec"])
    if (BUILD / "agon-view").exists():
        terminal.start("play", "coins", "--set", "max_ticks=100000",
                       program=tmp_path / "build/coins")
        for key, chosen in ("Left", "> 4 left"), ("3", "> 3 down"):
            terminal.expect("@@")
            terminal.press(key)
            terminal.expect(chosen)


def test_the_installed_headers_and_libraries_make_a_shared_object(prefix, tmp_path):
    headers = sorted((prefix / "include/agon").rglob("*.h"))
    assert not (prefix / "include/agon/tournament/workers").exists()
    text = "".join(f'#include "{path}"\n' for path in headers
                   if "-inl" not in path.name and path.parent.name != "binding")
    (tmp_path / "all.cpp").write_text(text + """
        extern "C" int ticks() {
          return agon::Table(agon::standard_games()[1], {"random", "random"}).play(1).ticks;
        }""")
    (tmp_path / "CMakeLists.txt").write_text("""cmake_minimum_required(VERSION 3.25)
        project(all C CXX)
        find_package(agon REQUIRED)
        add_library(all_of_it SHARED all.cpp)
        target_link_libraries(all_of_it agon::games)""")
    run("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    run("cmake", "--build", "build", cwd=tmp_path)
    match = run(prefix / "bin/agon", "match", "battlesnake", "-b", "random", "-b", "random",
                "--json")
    library = ctypes.CDLL(str(tmp_path / "build/liball_of_it.so"))
    assert library.ticks() == json.loads(match)["ticks"]


def test_the_search_starter_builds_with_one_command_and_beats_a_flood_fill(prefix, tmp_path):
    def agon(*arguments):
        return json.loads(run(prefix / "bin/agon", *arguments, "--json", cwd=tmp_path))

    starter = agon("bot", "new", "search", "battlesnake", "my bot")
    run("sh", "-c", starter["build"] + " CXXFLAGS='-O1 -Wall -Wextra -Werror'", cwd=tmp_path)
    spec = starter["spec"] + " 200"
    rows = agon("tournament", "battlesnake", "-b", spec, "-b", "territory", "--seeds", "8")
    assert rows["standings"][0]["bot"] == "my bot"
    for options in (["--preset", "royale"], ["--set", "ruleset=wrapped_constrictor"],
                    ["--set", "map=snail_mode"]):
        match = agon("match", "battlesnake", *["-b", spec] * 4, *options, "--set", "max_ticks=60")
        assert [seat["fault"] for seat in match["seats"]] == [None] * 4
