"""Saves as the table's script makes them."""

from uuid import uuid4

from napalm_ledger.books.journal import changes
from napalm_ledger.engine import codec
from napalm_ledger.engine.play import apply_entry, replay, table_after


class Outbox:
    def __init__(self, book):
        self.attendance_ids, self.era, self.saves = book.attendance_ids, book.night.era, []
        self.now = self.before = book.table, changes.latest_play_line(book)

    def record(self, *entries):
        for entry in entries:
            table, follows = self.now
            step = apply_entry(table, entry)
            hand = step.before.hand or step.after.hand
            key = self._hold(
                action="record",
                entry=codec.encode_entry(entry, self.attendance_ids.get),
                follows=follows,
                hand=[self.attendance_ids[name] for name in hand.players] if hand else [],
            )
            self.before, self.now = self.now, (step.after, key)

    def match(self, *entries):
        """Hold one use of Match the table."""
        table, follows = self.now
        key = self._hold(
            action="match",
            entries=[codec.encode_entry(entry, self.attendance_ids.get) for entry in entries],
            follows=follows,
            seated=[self.attendance_ids[name] for name in table.seated],
        )
        is_play = any(map(changes.is_play, entries))
        after = table_after(replay(entries, table))
        self.before, self.now = self.now, (after, key if is_play else follows)

    def reverse(self, action):
        """Undo or redo the latest save."""
        self._hold(action=action, reverses=self.saves[-1]["key"])
        self.before, self.now = self.now, self.before

    def _hold(self, **save):
        self.saves.append({"key": uuid4().hex, "era": self.era, **save})
        return self.saves[-1]["key"]
