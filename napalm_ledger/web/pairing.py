"""Turning a short code, once, into a device that stays signed in."""

import re
import secrets
from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.core.cache import cache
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
_KINDS = ("iPad", "iPhone", "Android", "Windows", "Macintosh", "CrOS", "Linux")


class Throttled(Refusal):
    pass


@transaction.atomic
def new_code() -> str:
    code = "".join(secrets.choice(_ALPHABET) for _ in range(6))
    PairingCode.objects.filter(expires_at__lt=timezone.now()).delete()
    PairingCode.objects.create(code_hash=_hashed(code), expires_at=timezone.now() + CODE_LIFE)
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
        good = PairingCode.objects.filter(code_hash=_hashed(code), expires_at__gt=timezone.now())
        if not good.delete()[0]:
            cache.set(guesses, cache.get(guesses, 0) + 1, CODE_LIFE.total_seconds())
            raise Refusal("That code is wrong, used already, or more than ten minutes old.")
        agent = request.headers.get("User-Agent", "")
        name = next((kind for kind in _KINDS if kind in agent), "Browser")
        Device.objects.create(token_hash=_hashed(token), name=name)
    response.set_cookie(
        settings.DEVICE_COOKIE_NAME,
        token,
        max_age=DEVICE_LIFE,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )


def paired_devices() -> QuerySet[Device]:
    return Device.objects.filter(paired_at__gt=timezone.now() - DEVICE_LIFE)


def device_of(request: HttpRequest) -> Device | None:
    token = request.COOKIES.get(settings.DEVICE_COOKIE_NAME)
    return paired_devices().filter(token_hash=_hashed(token)).first() if token else None


def _hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
