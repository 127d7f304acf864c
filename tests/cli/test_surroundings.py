"""agon fits in with whatever starts it: a daemon, a container or Slurm."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from support import PROGRAM

PAIR = ["battlesnake", "-b", "random", "-b", "random"]


@pytest.mark.parametrize("closed", ["<&-", ">&-", "<&- >&-", "<&- >&- 2>&-", "2>&-"])
def test_it_plays_with_standard_descriptors_closed(agon, closed):
    for command in (["match", *PAIR, "--record", "a.agr"],
                    ["tournament", *PAIR, "--seeds", "2", "--out", "a.db"]):
        done = subprocess.run(["sh", "-c", f'"$@" {closed}', "sh", PROGRAM, *command],
                              cwd=agon.folder, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
    agon("replay", "verify", "a.agr", "a.db")


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="one core gives one job anyway")
@pytest.mark.parametrize("quota", [
    "echo 100000 100000 >cpu.max",
    "mkdir cpu && echo 50000 >cpu/cpu.cfs_quota_us && echo 50000 >cpu/cpu.cfs_period_us"])
def test_the_default_job_count_keeps_within_a_cpu_quota(agon, quota):
    # The quota is a mock, on a file system that only this command sees.
    mock = f'mount -t tmpfs none /sys/fs/cgroup && (cd /sys/fs/cgroup && {quota}) && exec "$@"'
    inside = ["unshare", "--map-root-user", "--mount", "sh", "-c", mock, "sh"]
    if subprocess.run([*inside, "true"], capture_output=True).returncode != 0:
        pytest.skip("no mount namespaces")
    agon.write("bot.sh", """while read -r line; do case $line in
        *'"start"'*) echo $$ >&2; echo '{}';;
        *'"turn"'*) sleep 0.02; echo '{"action":"up"}';; esac; done""")
    subprocess.run([*inside, PROGRAM, "tournament", "battlesnake", "-b", "cmd:sh bot.sh", "-b",
                    "random", "--seeds", "4", "--set", "max_ticks=2", "--out", "a.db"],
                   cwd=agon.folder, check=True, capture_output=True)
    logs = {seat["log"] for match in range(8) for seat in agon.json("logs", f"a.db:{match}")}
    assert len(logs - {""}) == 1


@pytest.fixture
def submit(agon):
    """Submits three shards to a stand-in for sbatch, and returns the words of its calls."""
    agon.write("bin/sbatch", '#!/bin/sh\necho "$@" $SBATCH_ARRAY_INX >>calls; echo 7').chmod(0o755)

    def run(*arguments, **variables):
        path = f"{agon.folder}/bin:{os.environ['PATH']}"
        agon("tournament", *arguments, "--seeds", 3, "--slurm", 3, "--out", "all.db",
             env={**os.environ, "PATH": path, **variables})
        return [line.split() for line in (agon.folder / "calls").read_text().splitlines()]
    return run


@pytest.mark.parametrize("words", [
    ["--array=0-2%2"], ["--array=%2"], ["-a0-49%2"], ["--array", "0-2%2"], ["-a", "0-2%2"]])
def test_a_slurm_array_keeps_its_throttle_and_has_one_merge_job(submit, words):
    play, merge = submit(*PAIR, *[f"--sbatch={word}" for word in [*words, "--time=5"]],
                         SBATCH_ARRAY_INX="0-9%3")
    assert [word for word in play if "-2" in word and "%2" in word] == ["--array=0-2%2"]
    assert "--time=5" in play and "--time=5" in merge
    assert not any(word.startswith(("-a", "--array", "0-")) for word in merge)


def test_the_scripts_and_logs_of_slurm_hold_no_argument(agon, submit):
    bot = f"cmd:{sys.executable} {Path(__file__).parent}/programs/bot.py reply"
    submit("battlesnake", "-b", f"{bot} '{{\"action\":\"q7Zx41vKw9mT\"}}'", "-b", "random")
    scripts = [agon.folder / f"all.db.shards/{name}.sh" for name in ("play", "merge")]
    for task, script in enumerate([scripts[0]] * 3 + [scripts[1]]):
        done = subprocess.run(["sh", script], capture_output=True, text=True, check=True,
                              env={**os.environ, "SLURM_ARRAY_TASK_ID": str(task)})
        assert "q7Zx41vKw9mT" not in done.stdout + done.stderr + script.read_text()
    assert "q7Zx41vKw9mT" in agon("standings", "all.db").stdout
