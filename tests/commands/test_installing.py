"""The ledger runs the same from a wheel and from a git URL, away from any checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT
from tests.support.processes import Ledger
from tests.support.tables import seated

pytestmark = pytest.mark.skipif(
    not (shutil.which("uv") and shutil.which("git")), reason="Installing needs uv and git."
)
SOURCES = ["napalm_ledger", "templates", "static", "pyproject.toml", "README.md", "LICENSE"]


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def wheel(folder):
    run("uv", "build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the files as they are now, committed or not."""
    git = ["git", "--git-dir", folder / "repository.git", "-C", ROOT, "--work-tree", ROOT]
    run("git", "init", "--bare", folder / "repository.git")
    run(*git, "add", *SOURCES)
    run(*git, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Test")
    return f"git+{(folder / 'repository.git').as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
@pytest.mark.slow
def test_an_installed_ledger_serves_its_pages_and_static_files(tmp_path, source):
    run("uv", "venv", tmp_path / "venv")
    run("uv", "pip", "install", "--python", tmp_path / "venv", source(tmp_path))
    program = next((tmp_path / "venv").glob("*/napalm-ledger*"))
    ledger = Ledger(tmp_path / "data", [program], cwd=tmp_path)
    night = ledger.add_night(*seated())
    try:
        client = ledger.serve().paired()
        assert b'data-seat="Ana"' in client.get(f"{night}table/")[1]
        assert client.get("/static/js/table/table.js")[0] == 200
    finally:
        ledger.stop()
    ledger.options["env"] |= {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    if sys.platform == "linux":
        shortcut = Path(ledger.output("shortcut").removeprefix("The icon is ").strip())
        assert str(tmp_path / "venv") in shortcut.read_text()
    assert "There is no command" in ledger.run("flush").stderr
