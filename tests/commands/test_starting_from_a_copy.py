"""The README's command, as a host runs it in a downloaded copy of the project."""

import os
import re
import shlex
import shutil
import sys
from configparser import RawConfigParser

import pytest

from tests.support import EXAMPLES, ROOT
from tests.support.processes import Ledger

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("uv"), reason="It needs uv."),
    pytest.mark.skipif(sys.platform != "linux", reason="It stands in for Linux's desktop."),
]
FOLDERS = ["napalm_ledger", "templates", "static"]
FILES = ["pyproject.toml", "uv.lock", "README.md", "LICENSE"]


@pytest.fixture
def copy(tmp_path):
    folder = tmp_path / "Mobile Documents" / "napalm ledger"
    for name in FOLDERS:
        shutil.copytree(ROOT / name, folder / name)
    for name in FILES:
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def ledger(copy, tmp_path):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    command = re.search(r"^uv run [^#\n]*", readme, re.MULTILINE)[0]
    ledger = Ledger(tmp_path / "data", command.split(), cwd=copy)
    environment = ledger.options["env"]
    for name in ("PYTHONPATH", "VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT"):
        environment.pop(name, None)
    environment["UV_PYTHON"] = os.path.realpath(sys.executable)
    yield ledger
    ledger.stop()


def command_of_icon(ledger, home):
    """Make the icon, and return what it runs and the folder that it runs in."""
    python = ledger.options["cwd"] / ".venv" / "bin" / "python"
    at_home = Ledger(ledger.folder, [python, "-m", "napalm_ledger"], cwd=ledger.options["cwd"])
    at_home.options["env"] = {"HOME": str(home), "NAPALM_LEDGER_DATA": str(ledger.folder)}
    icon = RawConfigParser()
    icon.read(at_home.output("shortcut").removeprefix("The icon is ").strip(), encoding="utf-8")
    return shlex.split(icon["Desktop Entry"]["Exec"]), icon["Desktop Entry"]["Path"]


def test_it_installs_only_the_app_and_works_in_a_synced_folder(copy, ledger, tmp_path):
    ledger.output("--version")
    (packages,) = copy.glob(".venv/lib/*/site-packages")
    assert [name for name in ("pytest", "playwright", "mypy") if (packages / name).exists()] == []
    assert (packages / "django" / "__init__.py").stat().st_nlink == 1  # OneDrive has no hard links.

    # In an iCloud folder macOS hides these, and Python then skips them.
    hidden_files = list(packages.glob("*.pth"))
    assert hidden_files
    for path in hidden_files:
        path.unlink()

    workbook = EXAMPLES / "sheets" / "as-found" / "euros.xlsx"  # Another process reads it.
    assert "Added" in ledger.output("import", workbook)
    assert ledger.serve().paired().get("/static/css/base.css")[0] == 200
    ledger.stop()

    ledger.program, ledger.options["cwd"] = command_of_icon(ledger, home=tmp_path)
    assert ledger.serve("--no-open").paired().get("/nights/")[0] == 200
    assert list(packages.glob("*.pth")) == []
