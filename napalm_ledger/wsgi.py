"""The application, for a WSGI server other than the one that `serve` starts."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "napalm_ledger.settings")

application = get_wsgi_application()
