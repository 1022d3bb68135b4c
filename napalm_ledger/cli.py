"""The `napalm-ledger` command. It picks the data folder, and only then sets Django up."""

import gc
import io
import logging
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
_SERVE_FLAGS = ("--host", "--port", "--open", "--no-open")


def main(*, with_django_commands: bool = False) -> None:
    """Run the command that `sys.argv` names. `manage.py` also allows Django's own commands."""
    name, *arguments = with_default_command(sys.argv[1:])
    os.environ["DJANGO_SETTINGS_MODULE"] = "napalm_ledger.settings"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Exit normally when terminated, so that the server's and the demo's clean-up runs.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))

    if name == "--version":
        print(version(PROGRAM))
    elif name in ("--help", "-h", "help"):
        print(_help_text())
    elif name in COMMANDS:
        _run_command(name, arguments)
    elif with_django_commands:
        execute_from_command_line()
    else:
        sys.exit(f"There is no command “{name}”. `{PROGRAM} --help` lists them.")


def with_default_command(arguments: list[str]) -> list[str]:
    """Put `serve` in front of arguments that name no command. At a desktop, add `--open`."""
    names_a_command = bool(arguments) and not arguments[0].startswith(_SERVE_FLAGS)
    if names_a_command:
        return arguments
    if _is_at_a_desktop():
        return ["serve", "--open", *arguments]
    return ["serve", *arguments]


def _is_at_a_desktop() -> bool:
    """Whether somebody is sitting at this computer's own screen."""
    has_display = bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    has_screen = sys.platform in ("win32", "darwin") or has_display
    is_remote = "SSH_CONNECTION" in os.environ
    return has_screen and sys.stdout.isatty() and not is_remote


def _run_command(name: str, arguments: list[str]) -> None:
    os.umask(0o077)  # Only this user may read the files that are created.
    logging.raiseExceptions = False  # A log on a full disk must print no traceback.
    # Replays make many small records, and few cycles. Older ones are still collected soon.
    gc.set_threshold(20_000, 2, 2)
    with ExitStack() as cleanup:
        if name == "demo":  # The settings read these variables, so they are set before loading.
            demo_folder = TemporaryDirectory(prefix="napalm-demo-", ignore_cleanup_errors=True)
            os.environ["NAPALM_LEDGER_DATA"] = cleanup.enter_context(demo_folder)
            os.environ["_NAPALM_LEDGER_DEMO"] = "1"
        _load_command(name).run_from_argv([PROGRAM, name, *arguments])


def _load_command(name: str) -> BaseCommand:
    django.setup()
    return load_command_class("napalm_ledger.console", name)


def _help_text() -> str:
    command_list = "\n".join(f"  {name:10}{_load_command(name).help}" for name in COMMANDS)
    return (
        f"usage: {PROGRAM} [COMMAND] [OPTIONS]\n\n"
        "Keeps the books of Napalm. With no command, it serves the ledger.\n\n"
        f"{command_list}\n\n"
        f"`{PROGRAM} COMMAND --help` describes a command's options."
    )
