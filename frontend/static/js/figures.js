// Figures that enlarge, and tables, code and formulas that scroll within a narrow column.

import { make, on, onEach } from "./page.js";

onEach(".prose :is(figure, .figure-passage, .formula-passage) img:not(a img, dialog.enlarged img)", (picture) => {
  const button = make("button", { type: "button", className: "enlarge", title: "Enlarge" });
  button.ariaLabel = `Enlarge: ${picture.alt || "the figure"}`;
  picture.alt ||= "";
  picture.replaceWith(button);
  button.append(picture);
});

on("click", ".enlarge", (button) => {
  const { src, alt } = button.querySelector("img");
  const close = make("button", { className: "close", ariaLabel: "Close", autofocus: true }, "×");
  const frame = make("div", { tabIndex: 0, role: "region", ariaLabel: "The figure" }, make("img", { src, alt }));
  const dialog = make("dialog", { className: "enlarged", ariaLabel: "Enlarged figure" }, close, frame);
  dialog.onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
});

// What scrolls must be reachable by keyboard; what does not should cost no key press.
const SCROLLERS = ".table-wrap, pre, .equation, .formula-passage, math";

const fitting = new ResizeObserver((columns) => {
  const blocks = columns.flatMap(({ target }) => [...target.querySelectorAll(SCROLLERS)]);
  for (const block of blocks.filter(isFormulaTooWide)) block.classList.add("too-wide");
  const overflows = blocks.map((block) => block.scrollWidth > block.clientWidth + 1 && getComputedStyle(block).overflowX === "auto");
  blocks.forEach((block, n) => (overflows[n] ? block.setAttribute("tabindex", 0) : block.removeAttribute("tabindex")));
});

function isFormulaTooWide(block) {
  if (!block.matches("math:not(.table-wrap *, .equation *, .formula-passage *)")) return false;
  return block.scrollWidth > block.closest("p, li, dd, div, .option-text").clientWidth;
}

onEach(".prose, .question fieldset", (column) => fitting.observe(column));
