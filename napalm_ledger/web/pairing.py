"""Pairing: a browser exchanges a short code, once, for a cookie that keeps it signed in."""

import re
import secrets
from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac

from napalm_ledger.engine.refusal import Refusal

from .devices import DEVICE_LIFETIME, create_device, hash_secret
from .models import Device, PairingCode

CODE_LIFETIME = timedelta(minutes=10)
MAX_WRONG_GUESSES = 8  # From one address, within a code's lifetime.
_CODE_LENGTH = 6
_CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # No character that looks like another.


class TooManyWrongGuesses(Refusal):
    pass


@transaction.atomic
def create_pairing_code(made_by: Device | None = None) -> str:
    """Store a fresh pairing code and return it. A command's code is made by no device."""
    if made_by and not Device.objects.filter(pk=made_by.pk).exists():
        raise PermissionDenied  # It was signed out while this request was under way.
    now = timezone.now()
    PairingCode.objects.filter(expires_at__lt=now).delete()
    code = get_random_string(_CODE_LENGTH, _CODE_ALPHABET)
    PairingCode.objects.create(
        code_hash=hash_secret(code), expires_at=now + CODE_LIFETIME, made_by=made_by
    )
    return code


def pairing_link(origin: str, code: str) -> str:
    return origin + reverse("pair-link", args=[code])


def is_code_valid(code: str) -> bool:
    return _valid_codes_matching(code).exists()


def spend_code(code: str) -> bool:
    """Use the code up, and return whether it was valid."""
    if not is_code_valid(code):  # A wrong code need not wait for the write lock.
        return False
    deleted_count, _ = _valid_codes_matching(code).delete()
    return deleted_count > 0


@transaction.atomic
def pair_device(request: HttpRequest, typed_code: str, response: HttpResponse) -> Device:
    """Spend the code, store the browser as a device, and set its cookie on the response.

    The transaction also makes simultaneous guesses queue, so that each one is counted.
    """
    guesses_cache_key = f"guesses:{request.META.get('REMOTE_ADDR')}"
    wrong_guesses = cache.get(guesses_cache_key, 0)
    if wrong_guesses >= MAX_WRONG_GUESSES:
        raise TooManyWrongGuesses(
            "Too many wrong codes from this device. Wait ten minutes, then try again."
        )

    code = re.sub(r"[\s-]", "", typed_code).upper()
    token = _derive_token(code, request.POST.get("key"))
    device = _device_just_paired_with(token)
    if device is None:
        if not spend_code(code):
            cache.set(guesses_cache_key, wrong_guesses + 1, CODE_LIFETIME.total_seconds())
            raise Refusal("That code is wrong, used already, or more than ten minutes old.")
        device = create_device(
            token,
            user_agent=request.headers.get("User-Agent", ""),
            has_touch_screen=request.POST.get("touch") == "yes",
        )

    response.set_cookie(
        settings.DEVICE_COOKIE_NAME,
        token,
        max_age=DEVICE_LIFETIME,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )
    return device


def _derive_token(code: str, idempotency_key: str | None) -> str:
    """Derive the cookie's value from the form, so that a form sent twice pairs one device."""
    random_part = idempotency_key or secrets.token_urlsafe(32)
    return salted_hmac("pairing", f"{code} {random_part}", algorithm="sha256").hexdigest()


def _device_just_paired_with(token: str) -> Device | None:
    just_paired = Device.objects.filter(paired_at__gt=timezone.now() - CODE_LIFETIME)
    return just_paired.filter(token_hash=hash_secret(token)).first()


def _valid_codes_matching(code: str) -> QuerySet[PairingCode]:
    return PairingCode.objects.filter(code_hash=hash_secret(code), expires_at__gt=timezone.now())
