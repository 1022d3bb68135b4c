from django.apps import AppConfig


class WebConfig(AppConfig):
    name = "napalm_ledger.web"

    def ready(self) -> None:
        from napalm_ledger.books.derived import night_closed
        from napalm_ledger.exchange.backups import keeping

        night_closed.connect(keeping.keep_in_both)
