"""The saves that a table sends, checked as a ledger file's entries are."""

import json
from typing import Any
from uuid import UUID

from django.core.exceptions import BadRequest

from napalm_ledger.books.actions.held_saves import HeldSave, PlaySave, UndoRedoSave
from napalm_ledger.books.journal.main_button import MainButtonEntry
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.exchange.ledger_file import shapes
from napalm_ledger.exchange.ledger_file.entry_shapes import entry_shape
from napalm_ledger.exchange.ledger_file.shapes import a_list, a_uuid, a_word, required

from .. import older_pages


def from_json(body: bytes) -> list[HeldSave]:
    try:
        return a_list(_a_save)(json.loads(body))
    except (Refusal, ValueError, RecursionError) as error:
        raise BadRequest(f"The saves cannot be read: {error}") from None


def _a_save(value: Any) -> HeldSave:
    data = shapes.an_object(value)
    if older_pages.is_old_save(data):
        return older_pages.parse_old_save(data)
    key, era, action = required(data, "key", a_uuid), data.get("era", 0), _action(data)
    if action != "record":
        return UndoRedoSave(key, era, action == "redo", required(data, "reverses", _a_line_or_key))
    entry = required(data, "entry", entry_shape(shapes.Names(), "USD"))
    if not isinstance(entry, MainButtonEntry):
        raise Refusal("the main button does not record that.")
    follows = required(data, "follows", _a_line_or_key)
    return PlaySave(key, era, entry, follows, required(data, "hand", a_list(a_word)))


def _action(data: dict[str, Any]) -> str:
    return required(data, "action", shapes.one_of(["record", "undo", "redo"]))


def _a_line_or_key(value: Any) -> int | UUID:
    return a_uuid(value) if isinstance(value, str) else shapes.a_count(value)
