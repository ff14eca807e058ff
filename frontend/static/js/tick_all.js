// One box ticks or clears all the others in its form.

document.querySelector("[data-tick-all]")?.addEventListener("change", ({ target }) => {
  for (const box of target.form.querySelectorAll("[type=checkbox]")) box.checked = target.checked;
});
