// Sends cards to the open ballot: each one's number and letter, and nothing else of a picture.

const LETTERS = "ABCDEF";
const RETRY_MS = 1000;
const TIMEOUT_MS = 5000;

const form = () => document.getElementById("scan");

/** The name of the ballot that takes cards now, if there is one. */
export const openBallot = () => form()?.elements.ballot.value;

/** The numbers of the cards that the screen shows as counted. */
export function countedCards() {
  const numbers = document.querySelector("[data-counted]")?.dataset.counted;
  return numbers ? numbers.split(" ").map(Number) : [];
}

/** The server has turned the cards down, because the ballot has closed or the page has expired. */
export class Refusal extends Error {}

/** Count a Map of cards to their edges. Resolves once the server has them. */
export function sendCards(ballot, edges) {
  const cards = [...edges].map(([card, edge]) => ["card", `${card}${LETTERS[edge]}`]);
  return post(ballot, cards);
}

export const clearCards = (ballot) => post(ballot, [["clear", "1"]]);

/** Tries again for as long as the ballot is open. A card that arrives twice counts once. */
async function post(ballot, fields) {
  while (openBallot() === ballot) {
    const body = new URLSearchParams([...new FormData(form()), ...fields]);
    const options = { method: "POST", body, signal: AbortSignal.timeout?.(TIMEOUT_MS) };
    const response = await fetch(form().action, options).catch(() => null);
    if (response?.status === 204) return;
    if (response && response.status < 500) break;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  throw new Refusal();
}
