"""What the fork server imports: all that the command would load, and none of its settings."""

import os
import sys
from importlib import import_module

import django
from django.conf import settings
from django.core.management import load_command_class
from django.db import connections
from django.db.migrations.loader import MigrationLoader
from django.template.loader import get_template
from django.urls import reverse
from django.utils.functional import empty

from napalm_ledger import cli

from . import ROOT

SETTINGS = "napalm_ledger.settings"


def _load_everything():
    django.setup()
    for name in cli.COMMANDS:
        load_command_class("napalm_ledger.console", name)
    for middleware in settings.MIDDLEWARE:
        import_module(middleware.rpartition(".")[0])
    MigrationLoader(None)
    reverse("health")  # This imports every view.
    for path in (ROOT / "templates").rglob("*.html"):
        get_template(path.relative_to(ROOT / "templates").as_posix())


def _forget_settings():
    """Each fork then reads them from its own environment, as a new process does."""
    del sys.modules[SETTINGS]
    settings._wrapped = empty
    vars(connections).clear()
    connections.__init__()


os.environ["DJANGO_SETTINGS_MODULE"] = SETTINGS
_load_everything()
_forget_settings()
