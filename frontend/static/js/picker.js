// Ticking a section ticks its graded questions, and the counts follow what is ticked.

const picker = document.querySelector(".picker");
const graded = "[name=questions]:not([data-written])";

function count(within) {
  const parts = [["section", "[name=sections]"], ["question", "[name=questions]"]].map(([noun, boxes]) => {
    const number = within.querySelectorAll(`${boxes}:checked`).length;
    return number && `${number} ${noun}${number === 1 ? "" : "s"}`;
  });
  return parts.filter(Boolean).join(", ");
}

function showCounts() {
  for (const chapter of picker.querySelectorAll(".picker-chapter")) {
    chapter.querySelector("[data-count]").textContent = count(chapter);
  }
  document.querySelector("[data-total]").textContent = count(picker) || "Nothing is ticked yet";
}

function tick(within, boxes, checked) {
  for (const box of within.querySelectorAll(boxes)) box.checked = checked;
}

picker.addEventListener("change", ({ target }) => {
  if (target.name === "sections") {
    tick(target.closest("li"), target.checked ? graded : "[name=questions]", target.checked);
  }
  showCounts();
});

for (const button of picker.querySelectorAll("[data-tick]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    const all = button.dataset.tick === "all";
    tick(button.closest(".picker-chapter"), all ? `[name=sections], ${graded}` : "input", all);
    showCounts();
  });
}
showCounts();
