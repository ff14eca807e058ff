// Turning pages by keyboard, text size and theme, and keeping the reader's place.

import { hasModifier, on, request } from "./page.js";

const YEAR = 365 * 86_400;
const PAUSE = 1500; // a place counts once the reader has stayed there this long

const text = document.getElementById("text");

document.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  if (!way || hasModifier(event) || event.repeat || !getSelection().isCollapsed) return;
  if (event.target.closest("form, dialog, [popover], [tabindex='0']") || visualViewport.scale > 1) return;
  document.querySelector(`.turn [rel=${way}]`)?.click();
});

// These are cookies so that the server can send each page already in the right size and colours.
for (const name of ["size", "theme"]) {
  document.getElementById("display").elements[name].value = document.documentElement.dataset[name];
}
on("change", "#display input", ({ name, value }) => {
  document.documentElement.dataset[name] = value;
  document.cookie = `${name}=${value}; path=/; max-age=${YEAR}; samesite=lax`;
});

let pause = setTimeout(keepPlace, PAUSE);
let hasSeenText = false;
let kept;

addEventListener("scroll", () => {
  hasSeenText ||= isOnScreen(text);
  clearTimeout(pause);
  pause = setTimeout(keepPlace, PAUSE);
});
addEventListener("online", keepPlace);
addEventListener("pagehide", () => hasSeenText && keepPlace());
document.addEventListener("answered", keepPlace);

async function keepPlace() {
  hasSeenText ||= isOnScreen(text);
  const place = {};
  const passage = [...text.querySelectorAll(".passage")].find((p) => p.getBoundingClientRect().bottom > innerHeight / 5);
  if (passage && text.getBoundingClientRect().top < 0) place.passage = passage.id.slice(1);
  if (hasSeenText && text.getBoundingClientRect().bottom <= innerHeight) place.finished = "yes";
  if (kept === JSON.stringify(place)) return;
  kept = JSON.stringify(place);
  if (!(await request(text.dataset.visit, place)).ok) kept = null;
}

function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top < innerHeight && bottom > innerHeight / 5;
}
