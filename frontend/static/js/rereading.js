// Opens a recommended passage beside its question or, on a narrow screen, as a sheet over it.

import { announce, explain, keepingInPlace, on, onFollow, parse, request } from "./page.js";

const isWide = matchMedia("(min-width: 62rem)");

onFollow("[data-reread]", async (link) => {
  const reply = await request(link.href);
  if (reply.status === 0) return announce(explain(reply));
  if (!reply.ok) return location.assign(link.href);
  const sheet = parse(reply).querySelector(".sheet");
  keepingInPlace(link, () => {
    document.querySelector(".sheet")?.remove();
    document.body.append(sheet);
    if (isWide.matches) sheet.show();
    else sheet.showModal();
  });
  revealKeySentences(sheet.querySelector(".sheet-text"));
  const question = link.closest(".question").id;
  sheet.addEventListener("close", () => returnTo(document.getElementById(question), sheet));
});

function revealKeySentences(text) {
  const target = text.querySelector(".key-sentence") ?? text.querySelector(".recommended");
  if (!target) return;
  const distance = target.getBoundingClientRect().top - text.getBoundingClientRect().top;
  text.scrollTop = distance - text.clientHeight / 4;
}

function returnTo(form, sheet) {
  if (!form) return sheet.remove();
  keepingInPlace(form, () => sheet.remove());
  form.querySelector(".stem").focus();
}

on("keydown", "body:has(.sheet[open]):not(:has(:modal, :popover-open))", (body, event) => {
  if (event.key === "Escape") body.querySelector(".sheet").close();
});

on("click", ".sheet:modal", (sheet, event) => event.target === sheet && sheet.close());

on("submit", ".rating", async (form, event) => {
  event.preventDefault();
  const reply = await request(form.action, { helpful: event.submitter.value });
  if (!reply.ok) return announce(explain(reply));
  for (const button of form.elements.helpful) button.ariaPressed = button === event.submitter;
});
