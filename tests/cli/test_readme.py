"""The README's commands work, and the manual's links lead somewhere."""

import re
import subprocess

from support import ROOT

# These need a person at the keyboard, or are the tests themselves.
NOT_FOR_A_SCRIPT = re.compile(r"run-tests|replay view|\./run (play|join)")


def test_every_command_in_the_readme_succeeds(tmp_path):
    (tmp_path / "run").symlink_to(ROOT / "run")
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    lines = [line for line in "".join(blocks).splitlines() if not NOT_FOR_A_SCRIPT.search(line)]
    assert len(lines) > 5
    for line in lines:
        done = subprocess.run(line, shell=True, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"


def test_every_link_leads_to_a_file_and_every_page_is_listed():
    pages = list((ROOT / "docs").rglob("*.md"))
    for page in [*ROOT.glob("*.md"), *pages]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page}: {target}"
    readme = (ROOT / "README.md").read_text()
    assert [page for page in pages if f"({page.relative_to(ROOT)})" not in readme] == []
