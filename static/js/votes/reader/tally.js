// Decides from one frame's sightings after another which answer each card gives.

// How often in a row a card must be seen at rest on one edge: at first, and to change its answer.
const TO_COUNT = 2;
const TO_CHANGE = 3;
// A card that has turned by more degrees than this since the first of those is being turned.
const MOST_DRIFT = 8;
// A far card is not seen in every frame. What was seen of it holds for this many frames.
const MEMORY = 10;

export class Tally {
  #frame = 0;
  #answers = new Map();
  #streaks = new Map();
  // For a number that two cards showed with different edges, the last frame in which they did.
  #disputes = new Map();

  // Returns a Map from card to edge, of the cards that became certain or changed with this picture.
  // A photo is the only one of its kind, so it counts at once.
  add(sightings, { isPhoto = false } = {}) {
    this.#frame++;
    const changes = new Map();
    for (const card of new Set(sightings.map((sighting) => sighting.card))) {
      const [sighting, ...copies] = sightings.filter((each) => each.card === card);
      const isDisputed = copies.some(({ edge }) => edge !== sighting.edge);
      if (isDisputed) this.#disputes.set(card, this.#frame);
      if (isDisputed || isPhoto || sighting.edge === null) this.#streaks.delete(card);
      if (isDisputed || sighting.edge === null) continue;

      const isCertain = isPhoto || this.#isSteady(sighting, copies.length > 0);
      if (isCertain && this.#answers.get(card) !== sighting.edge) {
        this.#answers.set(card, sighting.edge);
        changes.set(card, sighting.edge);
      }
    }
    return changes;
  }

  #isSteady({ card, edge, turn = edge * 60 }, hasCopies) {
    if (this.#isRecent(this.#disputes.get(card))) return false;
    const last = this.#streaks.get(card);
    // Copies come in any order, so their angles cannot be compared.
    const goesOn =
      last?.edge === edge &&
      this.#isRecent(last.frame) &&
      (hasCopies || drift(last.turn, turn) <= MOST_DRIFT);
    const streak = goesOn ? last : { edge, turn, length: 0 };
    this.#streaks.set(card, { ...streak, length: streak.length + 1, frame: this.#frame });
    return streak.length + 1 >= (this.#answers.has(card) ? TO_CHANGE : TO_COUNT);
  }

  #isRecent(frame) {
    return frame !== undefined && this.#frame - frame <= MEMORY;
  }
}

const drift = (from, to) => 180 - Math.abs(Math.abs(to - from) - 180);
