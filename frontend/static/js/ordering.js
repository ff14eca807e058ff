// Putting items in order with buttons, arrow keys or by dragging.

import { announce, make, on } from "./page.js";

/** Takes over from the menus that a browser without scripts gets. */
export function prepareOrdering(form) {
  const list = form.querySelector(".ordering[hidden]");
  if (!list) return;
  form.querySelector("[data-without-script]").remove();
  for (const item of list.children) {
    item.append(make("input", { type: "hidden", name: "value", value: item.dataset.value }));
  }
  list.hidden = false;
}

export function arrange(list, values) {
  const place = (item) => values.indexOf(item.dataset.value);
  list.append(...[...list.children].sort((a, b) => place(a) - place(b)));
}

/** It is the neighbour that moves, so that the item keeps the focus and the pointer. */
function move(item, step) {
  const neighbour = step < 0 ? item.previousElementSibling : item.nextElementSibling;
  if (!neighbour) return;
  if (step < 0) item.after(neighbour);
  else item.before(neighbour);
  item.dispatchEvent(new Event("input", { bubbles: true }));
}

function step(button, direction) {
  const item = button.closest("li");
  move(item, direction);
  item.scrollIntoView({ block: "nearest" });
  const items = [...item.parentNode.children];
  announce(make("span", { className: "unseen" }, `Place ${items.indexOf(item) + 1} of ${items.length}`));
}

on("click", ".ordering [data-move]", (button) => step(button, Number(button.dataset.move)));

on("keydown", ".ordering [data-move]", (button, event) => {
  const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!direction) return;
  event.preventDefault();
  step(button, direction);
});

on("pointerdown", ".ordering .grip", (grip, event) => {
  const item = grip.closest("li");
  event.preventDefault();
  grip.setPointerCapture(event.pointerId);
  item.classList.add("held");
  grip.onpointermove = ({ clientY }) => {
    while (clientY < middleOf(item.previousElementSibling)) move(item, -1);
    while (clientY > middleOf(item.nextElementSibling)) move(item, 1);
  };
  grip.onlostpointercapture = () => {
    grip.onpointermove = null;
    item.classList.remove("held");
  };
});

function middleOf(item) {
  const box = item?.getBoundingClientRect();
  return box && box.top + box.height / 2;
}
