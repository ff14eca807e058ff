// Highlighting selected words, and writing a note on them.

import { saveNote } from "./notes.js";
import { announce, explain, on, say } from "./page.js";

const BLOCKS = "p, li, dt, dd, td, th, div, br, caption, figcaption";

const text = document.getElementById("text");
const tools = document.querySelector(".highlighter");
const editor = document.querySelector(".note-editor");
const form = editor.querySelector("form");
const adding = document.getElementById("add-note").action;

let selected = []; // a passage, a quote and a start for each passage that the selection touches
let editing;

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  const range = selection.isCollapsed ? null : selection.getRangeAt(0);
  selected = range ? readSelection(range) : [];
  tools.hidden = !selected.length;
  if (tools.hidden) return;
  const box = range.getBoundingClientRect();
  tools.style.setProperty("--top", `${box.bottom + scrollY}px`);
  tools.style.setProperty("--middle", `${box.left + box.width / 2}px`);
});

function readSelection(range) {
  const touched = [...text.querySelectorAll(".passage")].filter((passage) => range.intersectsNode(passage));
  return touched.map((passage) => readPart(range, passage)).filter(({ quote }) => quote);
}

/** `start` counts letters, as the server does: every character but white space. */
function readPart(range, passage) {
  const part = new Range();
  part.selectNodeContents(passage);
  if (passage.contains(range.startContainer)) part.setStart(range.startContainer, range.startOffset);
  if (passage.contains(range.endContainer)) part.setEnd(range.endContainer, range.endOffset);
  const before = new Range();
  before.setStart(passage, 0);
  before.setEnd(part.startContainer, part.startOffset);
  const words = part.cloneContents();
  for (const block of words.querySelectorAll(BLOCKS)) block.after(" ");
  return { passage: passage.id.slice(1), quote: words.textContent.trim(), start: [...String(before).replace(/\s/g, "")].length };
}

const asFields = (parts) => parts.flatMap(Object.entries);

on("pointerdown", ".highlighter", (_, event) => event.preventDefault()); // keeps the selection
on("mousedown", ".highlighter", (_, event) => event.preventDefault());

on("click", "[data-mark]", async () => {
  const reply = await saveNote(adding, asFields(selected));
  if (!reply.ok) return announce(explain(reply));
  getSelection().removeAllRanges();
  tools.hidden = true;
});

on("click", "[data-annotate]", annotate);
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !selected.length || event.target.closest("a, button, summary, form")) return;
  event.preventDefault();
  annotate();
});

function annotate() {
  edit({ address: adding, fields: asFields(selected) }, selected.map(({ quote }) => quote).join(" "), "");
}

on("click", "mark.highlight", (mark) => {
  if (mark.closest("a") || !getSelection().isCollapsed) return;
  const item = document.getElementById(`note${mark.dataset.highlight}`);
  const { action, elements } = item.querySelector("form");
  edit({ address: action, fields: [] }, item.querySelector("blockquote").textContent, elements.note.value);
});

function edit(target, quote, note) {
  editing = target;
  form.querySelector("blockquote").textContent = quote;
  form.elements.note.value = note;
  form.elements.remove.hidden = target.address === adding;
  say(form, "");
  tools.hidden = true;
  editor.showModal();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const reply = await saveNote(editing.address, [...editing.fields, ...new FormData(form, event.submitter)]);
  if (reply.ok) editor.close();
  else say(form, explain(reply));
});
