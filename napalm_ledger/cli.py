"""The `napalm-ledger` command. It picks the data folder, and only then sets Django up."""

import gc
import io
import os
import signal
import sys
from contextlib import ExitStack
from importlib.metadata import version
from tempfile import TemporaryDirectory

import django
from django.core.management import BaseCommand, execute_from_command_line, load_command_class

PROGRAM = "napalm-ledger"
COMMANDS = (
    "serve",
    "shortcut",
    "pair",
    "demo",
    "replay",
    "import",
    "export",
    "backup",
    "restore",
    "verify",
    "judge",
)


def main(*, with_django_commands: bool = False) -> None:
    name, *arguments = _with_command(sys.argv[1:])
    os.environ["DJANGO_SETTINGS_MODULE"] = "napalm_ledger.settings"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Leave by the front door, so that the server's and the demo's clean-up runs.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))

    if name == "--version":
        print(version(PROGRAM))
    elif name in ("--help", "-h", "help"):
        print(_overview())
    elif name in COMMANDS:
        _run(name, arguments)
    elif with_django_commands:
        execute_from_command_line()
    else:
        sys.exit(f"There is no command “{name}”. `{PROGRAM} --help` lists them.")


def _with_command(arguments: list[str]) -> list[str]:
    if not arguments or arguments[0].startswith(("--host", "--port", "--open", "--no-open")):
        return ["serve", *(["--open"] if _is_at_a_desktop() else []), *arguments]
    return arguments


def _is_at_a_desktop() -> bool:
    """Whether somebody is sitting at this computer's own screen."""
    has_screen = sys.platform in ("win32", "darwin") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY")
    )
    return has_screen and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ


def _run(name: str, arguments: list[str]) -> None:
    os.umask(0o077)
    gc.set_threshold(20_000)  # Replays make many small records, and no cycles worth hunting.
    with ExitStack() as cleanup:
        if name == "demo":
            scratch = TemporaryDirectory(prefix="napalm-demo-", ignore_cleanup_errors=True)
            os.environ["NAPALM_LEDGER_DATA"] = cleanup.enter_context(scratch)
            os.environ["_NAPALM_LEDGER_DEMO"] = "1"
        _command(name).run_from_argv([PROGRAM, name, *arguments])


def _command(name: str) -> BaseCommand:
    django.setup()
    return load_command_class("napalm_ledger.console", name)


def _overview() -> str:
    return "\n".join(
        [
            f"usage: {PROGRAM} [COMMAND] [OPTIONS]\n",
            "Keeps the books of Napalm. With no command, it serves the ledger.\n",
            *(f"  {name:10}{_command(name).help}" for name in COMMANDS),
            f"\n`{PROGRAM} COMMAND --help` describes a command's options.",
        ]
    )
