from django.apps import AppConfig


class WebConfig(AppConfig):
    name = "napalm_ledger.web"

    def ready(self) -> None:
        from napalm_ledger.books.actions.derived import night_closed
        from napalm_ledger.exchange.backups import automatic

        night_closed.connect(automatic.back_up_to_all_folders)
