from django.apps import AppConfig


class WebConfig(AppConfig):
    name = "napalm_ledger.web"

    def ready(self) -> None:
        from napalm_ledger.books.derived import night_closed
        from napalm_ledger.exchange import backups

        night_closed.connect(backups.keep_and_rotate)
