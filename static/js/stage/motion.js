// Moves cards between one screen and the next, so that children see which replaced which.

import { onScreen, reducedMotion, stage } from "./screen.js";

let before = null;

export function flip(card) {
  card.classList.remove("flipping");
  card.getBoundingClientRect(); // A layout in between restarts the animation.
  card.classList.add("flipping");
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap) return;
  const asked = stage().dataset.phase === "result" && stage().querySelector(".asked .card");
  before = {
    faceUp: places(stage()).map(isFaceUp),
    asked: asked && { card: asked, box: asked.getBoundingClientRect() },
    drawnBox: stage().querySelector(".drawn > .card")?.getBoundingClientRect(),
  };
});

onScreen((screen) => {
  spread(screen.querySelectorAll(".sparks .icon"), "--angle", (share) => `${share * 360 + 15}deg`);
  fanOut(screen.querySelectorAll(".fan .card"));
  if (before) animate(screen, before);
  before = null;
});

function animate(screen, { faceUp, asked, drawnBox }) {
  if (asked && screen.dataset.phase === "refill") {
    leave(asked, screen.querySelector(".took-card"));
    arrive(screen.querySelector(".asked .card"), drawnBox);
    return;
  }
  places(screen).forEach((place, index) => {
    const card = place.querySelector(".card");
    card.classList.toggle("winning", place.querySelector(".sparks") !== null);
    if (isFaceUp(place) !== Boolean(faceUp[index])) flip(card);
  });
  const drawn = screen.querySelector(".drawn > .card");
  if (drawn && !drawnBox) arrive(drawn, screen.querySelector(".deck .card").getBoundingClientRect());
}

function arrive(card, from) {
  if (reducedMotion.matches) return void card.animate({ opacity: [0, 1] }, 120);
  const transform = [shift(card.getBoundingClientRect(), from), "none"];
  card.animate({ transform }, { duration: 400, easing: "ease-out" });
}

function leave({ card, box }, pile) {
  if (reducedMotion.matches) return;
  const ghost = card.cloneNode(true);
  ghost.className = "card leaving";
  ghost.removeAttribute("role");
  ghost.removeAttribute("aria-label");
  ghost.setAttribute("aria-hidden", "true");
  ghost.style.setProperty("--card-width", `${box.width}px`);
  Object.assign(ghost.style, { left: `${box.left}px`, top: `${box.top}px` });
  stage().append(ghost);

  const end = pile ? shift(box, pile.getBoundingClientRect(), 0.45) : "translateY(6rem)";
  const frames = { transform: ["none", end], opacity: [1, 1, 1, 0] };
  ghost.animate(frames, { duration: 600, easing: "ease-in-out" }).onfinish = () => ghost.remove();
}

/** The transform that puts an element at `here` over the middle of `there`. */
function shift(here, there, scale = there.width / here.width) {
  const x = there.left + there.width / 2 - (here.left + here.width / 2);
  const y = there.top + there.height / 2 - (here.top + here.height / 2);
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

function fanOut(cards) {
  const middle = (cards.length - 1) / 2;
  spread(cards, "--tilt", (share) => (share * cards.length - middle) / Math.max(middle, 4));
}

// The content security policy keeps such numbers out of the server's style attributes.
function spread(elements, property, value) {
  elements.forEach((element, index) => element.style.setProperty(property, value(index / elements.length)));
}

const places = (screen) => [...screen.querySelectorAll(".place")];
const isFaceUp = (place) => "covered" in place.dataset;
