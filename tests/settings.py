"""The real settings, in a folder of their own. The database is a file, as backups need."""

import os
from tempfile import TemporaryDirectory

_folder = TemporaryDirectory(prefix="napalm-tests-")
os.environ["NAPALM_LEDGER_DATA"] = _folder.name
os.environ.pop("NAPALM_LEDGER_URL", None)
os.environ.pop("NAPALM_LEDGER_BACKUPS", None)

from napalm_ledger.settings import *  # noqa: E402, F403
from napalm_ledger.settings import DATABASE_FILE, DATABASES  # noqa: E402

DATABASES["default"]["TEST"] = {"NAME": str(DATABASE_FILE)}
WHITENOISE_AUTOREFRESH = True  # Or each test client would first list every static file.
