// @ts-check
// Figures and steps in words. The sentences are the log's own, and are tested against it.

/** @import { Announcement, Entry, Game, Id, Round, Step, Table, Wording } from "./types.js" */

const MOST_LINES = 6;
const grouped = new Intl.NumberFormat("en-US").format;

/** @param {number} amount @param {boolean} isSigned */
const signOf = (amount, isSigned) => (amount < 0 ? "−" : isSigned && amount ? "+" : "");

/** @param {number} count */
export const chips = (count, isSigned = false) => signOf(count, isSigned) + grouped(Math.abs(count));

/** What so many chips are worth, or nothing in a night for fun. @param {Wording} wording @param {number} count */
export function worth({ money }, count, isSigned = false) {
  if (!money) return "";
  const units = BigInt(Math.abs(count)) * BigInt(money.chipValue);
  const whole = 10n ** BigInt(money.digits);
  const fraction = money.digits ? `.${String(units % whole).padStart(money.digits, "0")}` : "";
  return `${signOf(count, isSigned)}${money.symbol}${grouped(units / whole)}${fraction}`;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} words */
const listed = (words) => (words.length > 1 ? `${words.slice(0, -1).join(", ")} and ${words.at(-1)}` : words[0]);

/** @param {Wording} wording @param {Id[]} ids */
const named = ({ names }, ids) => listed(ids.map((id) => names[id]));

/** What an entry says by itself. @param {Wording} wording @param {Entry} entry */
export function describe(wording, entry) {
  if (entry.type === "deal") return "A hand was dealt.";
  if (entry.type === "start_game") {
    const { tokens_to_win, ante, cap } = entry.rules;
    const rules = `${counted(tokens_to_win, "token")} to win, ante ${chips(ante)}${cap ? `, cap ${chips(cap)}` : ""}`;
    return `A game began, with ${wording.names[entry.dealer]} to deal: ${rules}.`;
  }
  const { yes, challengers = [], winners = [] } = entry;
  if (!yes.length) return "Nobody said yes.";
  if (!winners.length) return `${named(wording, yes)} said yes alone.`;
  const challenged = challengers.length ? `; ${named(wording, challengers)} challenged` : "";
  const won = `${named(wording, winners)} ${winners.length > 1 ? "tied" : "won"}`;
  return `${named(wording, yes)} said yes${challenged}. ${won}.`;
}

/** What happened, and what came of it. @param {Wording} wording @param {Table} table @param {Step} step */
export function narrate(wording, table, step) {
  const { names } = wording;
  const game = /** @type {Game} */ (table.game);
  const { entry, token, payments } = step;
  const said = describe(wording, entry);
  if (entry.type === "deal") {
    const least = Math.min(...Object.values(step.antes));
    const more = anteingOver(wording, table, step, least);
    const antes = `Antes of ${chips(least)}${more ? `, and to catch up ${more}` : ""}.`;
    return `${names[game.dealer]} dealt hand ${game.hands}. ${antes} The pot is ${chips(game.pot)}.`;
  }
  if (token && step.payout) return `${said} ${names[token]} took the last token and the pot of ${chips(game.pot)}.`;
  if (token) return `${said} ${names[token]} took a token (${game.tokens[token]} of ${game.rules.tokens_to_win}).`;
  if (payments.length) {
    return `${said} ${payments.map(([from, to, n]) => `${names[from]} paid ${names[to]} ${chips(n)}`).join(", ")}.`;
  }
  if (entry.type !== "round" || !entry.yes.length) return said;
  return `${said} ${entry.winners?.length ? "No chips moved." : "No token for the last to declare."}`;
}

/**
 * What the main button and the middle of the table say of a step.
 * @param {Wording} wording @param {Table} table @param {Step} step @returns {Announcement}
 */
export function announce(wording, table, step) {
  const { names } = wording;
  const game = /** @type {Game} */ (table.game);
  const { entry, token } = step;
  const plainly = (/** @type {string} */ said, aside = "") => ({ button: said, headline: said, aside });
  if (entry.type === "start_game") {
    return { button: `Next game: ${names[entry.dealer]} to deal`, headline: `A new game` };
  }
  if (entry.type === "deal") {
    const ante = chips(game.rules.ante);
    const behind = anteingOver(wording, table, step, game.rules.ante);
    const aside = behind ? `Catching up: ${behind}` : "";
    return { button: `Ante ${ante} each and deal hand ${game.hands}`, headline: `Everyone antes ${ante}`, aside };
  }
  if (entry.winners?.length) return showdown(wording, entry, step);
  if (token && step.payout) return plainly(`${names[token]} takes the pot of ${chips(step.payout)}`);
  if (token) {
    return plainly(`${names[token]} takes a token`, `That makes ${game.tokens[token]} of ${game.rules.tokens_to_win}`);
  }
  if (entry.yes.length) return plainly(`No token for ${names[entry.yes[0]]}`, "House rule for the last to declare");
  return plainly("Nobody said yes");
}

/** @param {Wording} wording @param {Round} entry @param {Step} step @returns {Announcement} */
function showdown(wording, { winners = [] }, { payments }) {
  const { names } = wording;
  const headline = `${named(wording, winners)} ${winners.length > 1 ? "tie" : "wins"}`;
  if (!payments.length) return { button: "All tie: nothing moves", headline, aside: "Nothing moves" };
  const losers = [...new Set(payments.map(([payer]) => names[payer]))];
  const stake = payments[0][2];
  const cost = chips(stake * winners.length);
  const who = winners.length > 2 ? `${winners.length} tie` : headline;
  const pay = losers.length > 1 ? `${losers.length} losers pay ${cost} each` : `${losers[0]} pays ${cost}`;
  return {
    button: `${who}: ${pay}`,
    headline,
    payments:
      payments.length > MOST_LINES
        ? losers.map((loser) => [loser, "each winner", chips(stake)])
        : payments.map(([payer, payee]) => [names[payer], names[payee], chips(stake)]),
  };
}

/** @param {Wording} wording @param {Table} table @param {Step} step @param {number} usual */
function anteingOver({ names }, table, { antes }, usual) {
  const behind = (table.hand?.players ?? []).filter((id) => antes[id] > usual);
  return listed(behind.map((id) => `${names[id]} ${chips(antes[id])}`));
}
