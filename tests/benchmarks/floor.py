"""The real command, with one more route: the least that a save could cost."""

from functools import cache

from django.http import HttpResponse
from django.template import engines
from django.urls import path
from django.utils import timezone

from napalm_ledger import cli, settings

SEAT = '<div class="seat"><b>{{ seat.name }}</b> <i>{{ seat.net }}</i> {{ seat.tokens }}</div>'
FILLER = "".join(f'<p class="line-{n}">Line {n} of a page, as it is.</p>\n' for n in range(140))
SEATS = [{"name": f"Player {n}", "net": n, "tokens": n} for n in range(7)]


@cache
def template():
    return engines["django"].from_string(f"{{% for seat in seats %}}{SEAT}{{% endfor %}}{FILLER}")


def floor(request):
    from napalm_ledger.web.models import PairingCode

    PairingCode.objects.create(code_hash="floor", expires_at=timezone.now())
    return HttpResponse(template().render({"seats": SEATS}, request))


def __getattr__(name):
    """The routes can only be imported once the command has set Django up."""
    if name != "urlpatterns":
        raise AttributeError(name)
    from napalm_ledger.urls import urlpatterns

    return [path("floor/", floor), *urlpatterns]


if __name__ == "__main__":
    settings.ROOT_URLCONF = __name__
    cli.main()
