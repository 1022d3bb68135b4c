"""Creating and revoking the links that let guests watch: a night's own, and the group's."""

from django.db import transaction

from napalm_ledger.books.journal.book import reload_night
from napalm_ledger.books.models import Night

from .models import GroupLink, WatchLink


@transaction.atomic
def create_watch_link(night: Night) -> None:
    """Give the night a link, unless it has one."""
    WatchLink.objects.get_or_create(night=reload_night(night))


@transaction.atomic
def revoke_watch_link(night: Night) -> None:
    WatchLink.objects.filter(night=reload_night(night)).delete()


@transaction.atomic
def create_group_link() -> None:
    """Give the group a link, unless it has one."""
    if not GroupLink.objects.exists():
        GroupLink.objects.create()


def revoke_group_link() -> None:
    GroupLink.objects.all().delete()


def set_group_link_history(*, is_shown: bool) -> None:
    """Choose whether the group's link also opens past nights."""
    GroupLink.objects.update(shows_history=is_shown)
