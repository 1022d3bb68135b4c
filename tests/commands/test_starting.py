"""Starting without a terminal's know-how: the browser opens by itself, from an icon."""

import os
import subprocess
import sys
import time
from configparser import RawConfigParser
from pathlib import Path

import pytest
from django.core.management import load_command_class

from napalm_ledger import cli
from napalm_ledger.computer import shortcuts
from tests.support.caddy import free_port
from tests.support.processes import Http, refusal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It stands in for Linux's desktop.")
AWKWARD_NAME = """Jörg's "poker" $HOME 100% `x` \\n"""


@pytest.fixture
def opened_link(new_ledger, tmp_path):
    """Fake the browser. Return a function that waits for its first link, and returns the path."""
    links = tmp_path / "links"
    browser = tmp_path / "browser"
    links.touch()
    browser.write_text(f'#!/bin/sh\necho "$1" >> {links}\n')
    browser.chmod(0o700)
    new_ledger.options["env"] |= {"BROWSER": str(browser), "HOME": str(tmp_path)}
    new_ledger.options["env"].pop("XDG_DATA_HOME", None)

    def wait_for_link():
        for _ in range(300):
            if found := links.read_text().split():
                return found[0].removeprefix(f"http://127.0.0.1:{new_ledger.port}")
            time.sleep(0.05)
        pytest.fail("No browser was opened.")

    return wait_for_link


def test_open_signs_the_browser_in_and_the_printed_link_still_works(new_ledger, opened_link):
    client = Http(new_ledger.serve("serve", "--open").port)
    assert client.get(opened_link())[0] == 302
    assert b'class="qr"' in client.get("/welcome/")[1]
    assert b"used already" in Http(new_ledger.port).get(opened_link())[1]
    assert new_ledger.paired().get("/")[0] == 200


@pytest.mark.parametrize(
    ("typed", "is_a_terminal", "screen", "opens"),
    [
        ("", True, ":0", True),
        ("", False, ":0", False),
        ("", True, "", False),
        ("serve", True, ":0", False),
    ],
)
def test_it_opens_unasked_only_with_no_command_at_a_desktop(
    monkeypatch, typed, is_a_terminal, screen, opens
):
    monkeypatch.setattr(os, "environ", {"DISPLAY": screen})
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_a_terminal)
    assert ("--open" in cli.with_default_command(typed.split())) == opens


@pytest.mark.cold_start
def test_the_icon_of_a_running_ledger_just_opens_the_browser(new_ledger, opened_link, tmp_path):
    environment = new_ledger.options["env"]
    environment["NAPALM_LEDGER_DATA"] = str(tmp_path / AWKWARD_NAME)
    icon = new_ledger.serve().output("shortcut").splitlines()[0].removeprefix("The icon is ")
    desktop_entry = RawConfigParser()
    desktop_entry.read(icon, encoding="utf-8")
    # As the Desktop Entry Specification reads it. Its quoting is then a shell's.
    command = desktop_entry["Desktop Entry"]["Exec"].replace("\\\\", "\\").replace("%%", "%")
    elsewhere = environment | {"NAPALM_LEDGER_DATA": str(tmp_path / "elsewhere")}
    subprocess.run(
        ["sh", "-c", f"{command} --host 127.0.0.1"], env=elsewhere, check=True, timeout=30
    )
    assert Http(new_ledger.port).get(opened_link())[0] == 302
    assert "Removed" in new_ledger.output("shortcut", "--remove")
    assert "no icon" in new_ledger.output("shortcut", "--remove")


def test_a_mac_s_script_keeps_any_path_as_it_is(tmp_path):
    (tmp_path / AWKWARD_NAME).mkdir()
    launch = shortcuts.Launch(
        ["printenv", "DATA", "PWD"], str(tmp_path / AWKWARD_NAME), {"DATA": AWKWARD_NAME}
    )
    printed = subprocess.check_output(["sh", "-c", shortcuts.macos_script(launch)], text=True)
    assert printed.splitlines() == [AWKWARD_NAME, launch.working_folder]


@pytest.mark.parametrize(("name", "port"), [("serve", 8000), ("demo", 8100)])
def test_the_demo_shares_no_port_and_so_no_storage_with_the_ledger(name, port):
    parser = load_command_class("napalm_ledger.console", name).create_parser("napalm-ledger", name)
    assert parser.parse_args([]).port == port


def test_the_public_address_given_for_the_icon_is_remembered_however_it_starts(ledger, tmp_path):
    environment = ledger.options["env"]
    environment |= {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    environment["NAPALM_LEDGER_URL"] = "https://poker.example.com:8443/"
    environment["NAPALM_LEDGER_PROXY"] = "172.18.0.3"
    icon = ledger.output("shortcut").splitlines()[0].removeprefix("The icon is ")
    assert "example.com" not in Path(icon).read_text()  # Or it would bring a forgotten one back.
    environment["NAPALM_LEDGER_URL"] = "mistyped"
    assert "NAPALM_LEDGER_URL is mistyped" in refusal(ledger.run("shortcut"))

    del environment["NAPALM_LEDGER_URL"], environment["NAPALM_LEDGER_PROXY"]
    ledger.port = free_port()
    visitor = Http(ledger.serve().port, {"Host": "poker.example.com:8443"})
    assert "https://poker.example.com:8443/pair/" in ledger.printed
    assert visitor.get("/pair/")[0] == 200
    visitor.headers["X-Forwarded-Proto"] = "https"
    assert b"does not trust" in visitor.get("/pair/")[1]
    ledger.stop()

    environment["NAPALM_LEDGER_URL"] = "https://other.example.com:8443"
    ledger.serve().stop()
    del environment["NAPALM_LEDGER_URL"]
    assert "https://other.example.com:8443/pair/" in ledger.output("pair")
    (ledger.folder / "public-address.json").unlink()
    assert "http://127.0.0.1:" in ledger.output("pair")
