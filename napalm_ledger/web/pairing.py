"""Turning a short code, once, into a device that stays signed in."""

import re
import secrets
from datetime import timedelta
from hashlib import sha256
from itertools import chain, count

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from napalm_ledger.engine.refusal import Refusal

from .models import Device, PairingCode

CODE_LIFE = timedelta(minutes=10)
DEVICE_LIFE = timedelta(days=365)
MOST_WRONG_GUESSES = 8  # From one address, within a code's life.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # Nothing that looks like something else.
# A word in the browser's name for itself; what that is with a touch screen; and without.
# A tablet that asks for desktop pages passes itself off as a Mac, or as Linux.
_KINDS = [
    ("iPad", "iPad", "iPad"),
    ("iPhone", "iPhone", "iPhone"),
    ("Android.*Mobile", "Android phone", "Android phone"),
    ("Android", "Android tablet", "Android tablet"),
    ("Macintosh", "iPad", "Mac"),
    ("Windows", "Windows computer", "Windows computer"),
    ("CrOS", "Chromebook", "Chromebook"),
    ("Linux", "Android tablet", "Linux computer"),
]

last_heard: dict[int, float] = {}  # When each device last asked for anything, by its id.


class Throttled(Refusal):
    pass


@transaction.atomic
def new_code(made_by: Device | None = None) -> str:
    if made_by and not Device.objects.filter(pk=made_by.pk).exists():
        raise PermissionDenied
    code = "".join(secrets.choice(_ALPHABET) for _ in range(6))
    PairingCode.objects.filter(expires_at__lt=timezone.now()).delete()
    PairingCode.objects.create(
        code_hash=_hashed(code), expires_at=timezone.now() + CODE_LIFE, made_by=made_by
    )
    return code


@transaction.atomic
def pair(request: HttpRequest, typed: str, response: HttpResponse) -> None:
    """Spend the code and set the cookie. The transaction also makes guesses queue."""
    guesses = f"guesses:{request.META.get('REMOTE_ADDR')}"
    if cache.get(guesses, 0) >= MOST_WRONG_GUESSES:
        raise Throttled("Too many wrong codes from this device. Wait ten minutes, then try again.")
    code = re.sub(r"[\s-]", "", typed).upper()
    # From the form's own random key, so that sending it twice gives the same device twice.
    form_key = request.POST.get("key") or secrets.token_urlsafe(32)
    token = salted_hmac("pairing", f"{code} {form_key}", algorithm="sha256").hexdigest()
    just_paired = Device.objects.filter(paired_at__gt=timezone.now() - CODE_LIFE)
    if not just_paired.filter(token_hash=_hashed(token)).exists():
        if not spend(code):
            cache.set(guesses, cache.get(guesses, 0) + 1, CODE_LIFE.total_seconds())
            raise Refusal("That code is wrong, used already, or more than ten minutes old.")
        Device.objects.create(token_hash=_hashed(token), name=_name_for(request))
    response.set_cookie(
        settings.DEVICE_COOKIE_NAME,
        token,
        max_age=DEVICE_LIFE,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )


def is_good(code: str) -> bool:
    return _unspent(code).exists()


def spend(code: str) -> bool:
    return is_good(code) and bool(_unspent(code).delete()[0])


def paired_devices() -> QuerySet[Device]:
    return Device.objects.filter(paired_at__gt=timezone.now() - DEVICE_LIFE)


def device_of(request: HttpRequest) -> Device | None:
    token = request.COOKIES.get(settings.DEVICE_COOKIE_NAME)
    return paired_devices().filter(token_hash=_hashed(token)).first() if token else None


def _unspent(code: str) -> QuerySet[PairingCode]:
    return PairingCode.objects.filter(code_hash=_hashed(code), expires_at__gt=timezone.now())


def _name_for(request: HttpRequest) -> str:
    agent, has_touch = request.headers.get("User-Agent", ""), request.POST.get("touch") == "yes"
    kinds = (
        touched if has_touch else plain for sign, touched, plain in _KINDS if re.search(sign, agent)
    )
    kind, taken = next(kinds, "Browser"), set(Device.objects.values_list("name", flat=True))
    numbered = (f"{kind} {number}" for number in count(2))
    return next(name for name in chain([kind], numbered) if name not in taken)


def _hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
