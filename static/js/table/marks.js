// The marks on the seats for one round. Every tap is a toggle, and gives new marks.

export const UNMARKED = { picked: [], winners: [], challenging: false };

const toggled = (names, name) => (names.includes(name) ? names.filter((n) => n !== name) : [...names, name]);

export function withSeat(marks, name) {
  const picked = toggled(marks.picked, name);
  if (!picked.length) return UNMARKED;
  return { ...marks, picked, winners: marks.winners.filter((winner) => picked.includes(winner)) };
}

export const withWinner = (marks, name) => ({ ...marks, winners: toggled(marks.winners, name) });

export const withChallenge = (marks) => ({ ...marks, challenging: !marks.challenging });

export const marksOf = ({ yes, challengers, winners }) => ({
  picked: [...yes, ...challengers],
  winners,
  challenging: challengers.length > 0,
});

/** The round that the marks stand for, among those who are in the hand. */
export function roundOf(marks, inHand, last) {
  const picked = marks.picked.filter((name) => inHand.includes(name));
  const challenged = marks.challenging && picked.includes(last);
  return {
    yes: challenged ? [last] : picked,
    challengers: challenged ? picked.filter((name) => name !== last) : [],
    winners: picked.length > 1 ? marks.winners.filter((name) => picked.includes(name)) : [],
  };
}
