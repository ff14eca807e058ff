// Opens a concept's card at its first mention.

import { announce, explain, make, on, onFollow, parse, request } from "./page.js";

const MARGIN = 8;

onFollow("a.concept", async (link) => {
  const reply = await request(link.href);
  if (!reply.ok) return announce(explain(reply));
  const card = make("div", { className: "concept-popover", popover: "auto", role: "dialog", tabIndex: -1 }, ...parse(reply).children);
  card.setAttribute("aria-labelledby", "concept-name");
  card.addEventListener("toggle", ({ newState }) => {
    if (newState === "open") return;
    if (card.contains(document.activeElement) || document.activeElement === document.body) link.focus({ preventScroll: true });
    card.remove();
  });
  document.body.append(card);
  card.showPopover({ source: link });
  place(card, link.getClientRects()[0]);
  card.focus({ preventScroll: true });
});

on("click", ".concept-popover a", (link) => link.closest("[popover]").hidePopover());

addEventListener("resize", () => {
  const card = document.querySelector(".concept-popover");
  if (card) card.style.left = `${clampLeft(card, card.offsetLeft)}px`;
});

/** Below the words, or above them where there is no room. */
function place(card, words) {
  const fitsBelow = words.bottom + card.offsetHeight + MARGIN < innerHeight;
  const top = fitsBelow ? words.bottom + MARGIN : Math.max(MARGIN, words.top - card.offsetHeight - MARGIN);
  card.style.top = `${top + scrollY}px`;
  card.style.left = `${clampLeft(card, words.left)}px`;
}

function clampLeft(card, left) {
  return Math.max(MARGIN, Math.min(left, document.documentElement.clientWidth - card.offsetWidth - MARGIN));
}
