from django.apps import AppConfig


class WebConfig(AppConfig):
    name = "napalm_ledger.web"

    def ready(self) -> None:
        # These import models, which cannot be done until the apps are loaded.
        from napalm_ledger.books.actions.derived import night_closed
        from napalm_ledger.exchange.backups import after_closing

        night_closed.connect(after_closing.on_night_closed)
