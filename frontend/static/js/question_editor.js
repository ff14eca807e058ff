// Shows the fields of the chosen kind of question, and adds, moves and removes options.

import { enrich } from "./rich_text.js";

const form = document.querySelector(".editor");
let added = 0;

function showKind() {
  const kind = form.elements.kind.value;
  for (const part of form.querySelectorAll("[data-kinds]")) {
    part.hidden = !part.dataset.kinds.split(" ").includes(kind);
    if (part.matches("fieldset")) part.disabled = part.hidden;
  }
  for (const mark of form.querySelectorAll("[name=option-right]")) mark.type = kind === "multiple" ? "checkbox" : "radio";
}

const actions = {
  add(button) {
    const group = button.closest("fieldset");
    const lines = group.querySelector(".lines");
    lines.insertAdjacentHTML("beforeend", group.querySelector("template").innerHTML.replaceAll("NEW-ROW", `new-${Date.now()}-${added++}`));
    lines.lastElementChild.querySelectorAll("[data-rich]").forEach(enrich);
    showKind();
    lines.lastElementChild.querySelector(".rich, input[name$=-text]").focus();
  },
  raise(button) {
    const line = button.closest(".line");
    line.previousElementSibling?.before(line);
    button.focus();
  },
  remove(button) {
    button.closest("fieldset").querySelector("[data-do=add]").focus();
    button.closest(".line").remove();
  },
};

form.addEventListener("click", ({ target }) => actions[target.dataset.do]?.(target));
form.addEventListener("change", ({ target }) => {
  if (target.name === "kind") showKind();
  if (target.name.endsWith("-right")) target.closest(".line").querySelector("[name$=-credit]").value = "";
});
form.querySelectorAll("[data-rich]").forEach(enrich);
showKind();
