"""A real one-node Slurm on loopback. It needs root."""

import os
import socket
import subprocess

import pytest

from referees import entered, script
from support import wait_until

CONFIGURATION = """ClusterName=agon
SlurmctldHost={host}(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket={folder}/munge.sock,cred_expire=10
StateSaveLocation={folder}
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/ctld.pid
SlurmdPidFile={folder}/d.pid
ProctrackType=proctrack/linuxproc
NodeName={host} NodeAddr=127.0.0.1 CPUs=1
PartitionName=main Nodes=ALL Default=YES
"""


def output(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


@pytest.fixture(scope="module", autouse=True)
def slurm(tmp_path_factory):
    host = socket.gethostname().split(".")[0]
    assert socket.gethostbyname(host).startswith("127."), "the daemons would leave loopback"
    folder = tmp_path_factory.mktemp("slurm")
    (folder / "spool").mkdir()
    (folder / "slurm.conf").write_text(CONFIGURATION.format(host=host, folder=folder))
    os.environ["SLURM_CONF"] = str(folder / "slurm.conf")
    subprocess.run(["mungekey", "-c", "-k", folder / "key"], check=True)
    daemons = []

    def start(*command):
        daemons.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=folder))

    try:
        start("munged", "-F", "--force", f"--key-file={folder}/key",
              f"--socket={folder}/munge.sock", f"--pid-file={folder}/m.pid",
              f"--seed-file={folder}/seed")
        wait_until((folder / "munge.sock").exists)
        start("slurmctld", "-D")
        wait_until(lambda: "UP" in output("scontrol", "ping"))
        start("slurmd", "-D")
        wait_until(lambda: output("sinfo", "-h", "-o", "%T") == "idle")
        yield
    finally:
        for daemon in reversed(daemons):
            daemon.terminate()
            daemon.wait()


def test_a_run_through_slurm_survives_a_requeue_and_matches_a_local_one(agon, plugin):
    run = ["tournament", "battlesnake", "-b", "random", "-b", "random",
           "-b", f"plugin:{plugin}#doze", "--seeds", 20, "--set", "max_ticks=3"]
    jobs = agon.json(*run, "--slurm", 3, "--sbatch=--comment=my contest", "--out", "it's all.db")
    task = jobs["array_job"] + "_0"
    assert "Comment=my contest" in output("scontrol", "show", "job", task)

    shard = f"{jobs['shards']}/0.db"
    wait_until(lambda: agon.json("standings", shard)["matches"])
    subprocess.run(["scontrol", "requeue", task], check=True)
    wait_until(lambda: output("squeue", "-h", "-j", task, "-o", "%T") == "PENDING")
    assert 0 < agon.json("standings", shard)["matches"] < 40
    subprocess.run(["scontrol", "update", f"JobId={task}", "StartTime=now"], check=True)

    wait_until((agon.folder / "it's all.db").exists)
    merged = agon.json("standings", "it's all.db")
    assert merged["digest"] == agon.json(*run, "--jobs", 16)["digest"]


def test_a_referees_game_through_slurm_matches_a_local_run(agon):
    run = ["tournament", script("logged"), *entered(a="cmd:20", b="cmd:10"), "--seeds", 4]
    agon(*run, "--slurm", 2, "--out", "all.db")
    wait_until((agon.folder / "all.db").exists)
    agon(*run, "--out", "local.db")
    assert agon.lines("export", "all.db") == agon.lines("export", "local.db") != []


def test_a_refused_submission_leaves_nothing(agon):
    message = agon.error("tournament", "snake", "--slurm", 2, "--sbatch=--partition=none",
                         "--out", "a.db", code=3)
    assert "invalid partition" in message and agon.files() == []
