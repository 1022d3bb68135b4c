"""Where the icon goes, and what it runs."""

import os
import re
import shlex
import struct
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import platformdirs
from django.conf import settings

import napalm_ledger
from napalm_ledger.engine.refusal import Refusal

from .windows import write_link

NAME = "Napalm Ledger"


class Launch(NamedTuple):
    command: list[str]
    folder: str  # A checkout that was never installed is found only from here.
    settings: Mapping[str, str]


def places() -> list[Path]:
    desktop = platformdirs.user_desktop_path()
    if sys.platform in ("win32", "darwin"):
        return [desktop / f"{NAME}.{'lnk' if sys.platform == 'win32' else 'command'}"]
    folders = [platformdirs.user_data_path("applications"), *filter(Path.is_dir, [desktop])]
    return [folder / "napalm-ledger.desktop" for folder in folders]


def make() -> list[Path]:
    chosen = {
        name: value for name, value in os.environ.items() if name.startswith("NAPALM_LEDGER_")
    }
    launch = Launch(
        [sys.executable, "-m", "napalm_ledger", "serve", "--open"],
        str(Path(napalm_ledger.__file__).parents[1]),
        chosen | {"NAPALM_LEDGER_DATA": str(settings.DATA_DIR)},
    )
    if re.search("[\r\n]", "".join([*launch.command, launch.folder, *launch.settings.values()])):
        raise Refusal("A shortcut cannot hold a path with a line break in it.")
    made = places()
    for path in made:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".lnk":
            _for_windows(path, launch)
        else:
            script = for_macos(launch) if path.suffix == ".command" else for_linux(launch)
            path.write_text(script, encoding="utf-8", errors="surrogateescape")
            path.chmod(0o700)
    return made


def _for_windows(link: Path, launch: Launch) -> None:
    """A link cannot set a variable, and a batch file garbles accents, so a script sets them."""
    script, icon = settings.DATA_DIR / "start.py", settings.DATA_DIR / "icon.ico"
    settings.DATA_DIR.mkdir(parents=True, exist_ok=True)
    script.write_text(
        "import os, subprocess, sys\n"
        f"os.environ.update({dict(launch.settings)!a})\n"
        f"if subprocess.call({launch.command!a} + sys.argv[1:], cwd={launch.folder!a}):\n"
        "    input('Press Enter to close this window.')\n"
    )
    png = _picture().read_bytes()
    icon.write_bytes(struct.pack("<3H4B2H2I", 0, 1, 1, 192, 192, 0, 0, 1, 32, len(png), 22) + png)
    write_link(link, launch.command[0], f'"{script}"', icon)


def for_macos(launch: Launch) -> str:
    return f"#!/bin/sh\ncd {shlex.quote(launch.folder)}\nexec {shlex.join(_with_env(launch))}\n"


def for_linux(launch: Launch) -> str:
    """The Desktop Entry Specification escapes an argument, and then the whole value again."""
    quoted = (re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") for word in _with_env(launch))
    fields = {
        "Type": "Application",
        "Name": NAME,
        "Exec": " ".join(f'"{word}"' for word in quoted),
        "Path": launch.folder,
        "Icon": str(_picture()),
        "Terminal": "true",
        "Categories": "Game;",
    }
    lines = (f"{key}={value}".replace("\\", "\\\\") for key, value in fields.items())
    return "\n".join(["[Desktop Entry]", *lines, ""])


def _with_env(launch: Launch) -> list[str]:
    return ["env", *(f"{name}={value}" for name, value in launch.settings.items()), *launch.command]


def _picture() -> Path:
    return Path(settings.STATICFILES_DIRS[0]) / "icons" / "icon-192.png"
