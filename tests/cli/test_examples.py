"""The example games, each copied from the installed package and built against it."""

import json
import shutil
import subprocess

from support import BUILD


class Example:
    def __init__(self, name, prefix, folder):
        self.name = name
        self.folder = folder
        shutil.copytree(prefix / "share/agon/examples" / name, folder / "source")
        self.run("cmake", "-S", "source", "-B", "build", "-G", "Ninja",
                 f"-DCMAKE_PREFIX_PATH={prefix}")
        self.run("cmake", "--build", "build")

    def run(self, *command, code=0):
        done = subprocess.run(list(map(str, command)), cwd=self.folder, capture_output=True,
                              text=True)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout + done.stderr if code else done.stdout

    def __call__(self, *arguments, code=0):
        return self.run(f"build/{self.name}", *arguments, code=code)

    def json(self, *arguments, code=0):
        return json.JSONDecoder().raw_decode(self(*arguments, "--json", code=code))[0]

    def edit(self, file, changes, target=None, code=0):
        """Changes the source, and returns what the build then says."""
        path = self.folder / "source" / file
        text = path.read_text()
        for old, new in changes.items():
            assert old in text
            text = text.replace(old, new)
        path.write_text(text)
        return self.run("cmake", "--build", "build", "--target", target or self.name, code=code)


def test_reversi_has_turns_legal_moves_and_openings(prefix, tmp_path, terminal):
    reversi = Example("reversi", prefix, tmp_path)
    reversi.run("build/tests")
    page = reversi("--help")
    assert page.startswith("reversi: ") and "tournament reversi" in page and "trek" not in page
    assert "match reversi -b random -b greedy" in reversi("match", "--help")

    twins = ["tournament", "reversi", "-b", "a=greedy", "-b", "b=greedy", "--seeds", 10]
    assert "--opening-ticks" in reversi(*twins, "-o", "same.db")
    assert reversi.json(*twins, "--opening-ticks", 6, "-o", "a.db")["distinct_seeds"] == 10
    reversi("replay", "verify", "a.db")

    for language in ("python", "plugin"):
        starter = reversi.json("bot", "new", language, "reversi", language)
        reversi.run("sh", "-c", starter["build"] or "true")
        reversi("bot", "check", "reversi", starter["spec"])
    bot = tmp_path / "python/bot.py"
    bot.write_text(bot.read_text().replace('turn["legal"][0]', '"a1"'))
    refusal = reversi("bot", "check", "reversi", "cmd:python3 python/bot.py", code=1)
    assert 'chose "a1", which is not legal' in " ".join(refusal.split())

    if (BUILD / "agon-view").exists():
        terminal.start("play", "reversi", "--record", "live.agr", "-c", "delay 1",
                       program=tmp_path / "build/reversi")
        terminal.expect("1 d3")
        terminal.press("3")
        terminal.expect(r"tick 2\b")
        terminal.press("q", "y")
        terminal.expect("To replay it")
        moves = [json.loads(line)["actions"] for line in
                 reversi("replay", "dump", "live.agr").splitlines()]
        assert len(moves) == 3 and moves[1] == ["f5", None]

    assert "add: static bool over(" in reversi.edit("reversi.h", {"bool over(": "bool done("},
                                                    code=1)


def test_kuhn_poker_hides_its_cards_and_a_leak_is_found(prefix, tmp_path):
    kuhn = Example("kuhn", prefix, tmp_path)
    kuhn.run("build/tests")
    assert [bot["name"] for bot in kuhn.json("bots", "kuhn")] == ["random", "equilibrium"]
    kuhn.edit("kuhn.h", {"{state, state.deck[seat]}": "{state, state.deck[1 - seat]}"}, "tests")
    assert "shown something that is hidden" in kuhn.run("build/tests", "--gtest_filter=*Hide*",
                                                        code=1)


def test_a_wrapped_engine_is_played_checked_and_gated(prefix, tmp_path):
    sumo = Example("sumo", prefix, tmp_path)
    sumo.run("build/tests")
    run = sumo.json("tournament", "sumo", "--seeds", 10, "--opening-ticks", 3, "-o", "a.db")
    assert run["standings"][0]["bot"] == "charger"
    sumo("replay", "verify", "a.db")
    sumo("replay", "render", "a.db:0", "-o", "a.gif")
    sumo("report", "a.db", "-o", "a.html")
    assert "cannot be rebuilt" in sumo("match", "sumo", "--from", "a.db:0:1", code=2)
    starter = sumo.json("bot", "new", "python", "sumo", "mine")
    sumo("bot", "check", "sumo", starter["spec"], "--set", "max_ticks=20")

    (tmp_path / "t.toml").write_text('game = "sumo"\nseeds = 2\n[settings]\nring = 3.5\n')
    sumo("check", "t.toml", "--update")
    profile = ["profile", "sumo", "--instructions", "--seconds", 0.1]
    (tmp_path / "old.json").write_text(sumo(*profile, "--json"))
    gate = [*profile, "--compare", "old.json", "--max-slowdown", 1]
    sumo(*gate)

    # The same matches, with one field more and with needless work in each step.
    sumo.edit("sumo.h", {
        "    bool out = false;": "    bool out = false;\n    int belt = 0;",
        'field("out", &Wrestler::out);': 'field("out", &Wrestler::out);'
                                         'field("belt", &Wrestler::belt);',
        "state.arena->advance();": "state.arena->advance();"
                                   "for (volatile int i = 0; i < 200;) i = i + 1;"})
    assert "has gained the field `wrestlers[].belt`" in sumo("check", "t.toml")
    sumo(*gate, code=1)

    sumo.edit("arena.h", {"floor_friction = 0.8F": "floor_friction = 0.81F"})
    failure = sumo.json("check", "t.toml", code=1)["failures"][0]
    assert (failure["tick"], failure["cause"]) == (1, "engine")
    assert failure["field"].startswith("wrestlers[") and failure["was"] != failure["now"]
