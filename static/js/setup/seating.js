// @ts-check
// Who sits where on a new night, and who deals first. It knows nothing of the page.

/** @param {string} name @param {string} other */
export function isSameName(name, other) {
  return name.normalize("NFKC").toLowerCase() === other.normalize("NFKC").toLowerCase();
}

export class Seating {
  /** @param {string[]} names Clockwise. @param {string} dealer */
  constructor(names, dealer) {
    this.names = names;
    this.dealer = names.includes(dealer) ? dealer : (names[0] ?? "");
    /** @type {{name: string, index: number, wasDealer: boolean} | null} */
    this.justUnseated = null;
  }

  /** @param {string} name */
  has(name) {
    return this.names.some((seated) => isSameName(seated, name));
  }

  /** Seat a player last. One who was unseated a moment ago gets their seat and deal back. @param {string} name */
  seat(name) {
    const before = this.justUnseated?.name === name ? this.justUnseated : null;
    this.names.splice(before?.index ?? this.names.length, 0, name);
    if (before?.wasDealer || !this.dealer) this.dealer = name;
    this.justUnseated = null;
  }

  /** Unseat a player. If they were to deal, the next player clockwise does. @param {string} name */
  unseat(name) {
    const index = this.names.indexOf(name);
    const wasDealer = this.dealer === name;
    this.names.splice(index, 1);
    if (wasDealer) this.dealer = this.names[index] ?? this.names[0] ?? "";
    this.justUnseated = { name, index, wasDealer };
  }

  /** @param {string} name @param {string} other */
  swap(name, other) {
    const index = this.names.indexOf(name);
    const otherIndex = this.names.indexOf(other);
    this.names[index] = other;
    this.names[otherIndex] = name;
    this.justUnseated = null;
  }
}
