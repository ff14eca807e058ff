// One box ticks every student on the page.

const all = document.querySelector("[data-tick-all]");
if (all) {
  all.hidden = false;
  all.addEventListener("change", () => {
    for (const box of all.form.querySelectorAll("[name=member]")) box.checked = all.checked;
  });
}
