// Saves notes without leaving the page.

import { announce, explain, on, parse, request, say } from "./page.js";

/** Sends a change, and then shows the list of notes and the highlights as they now are. */
export async function saveNote(address, fields) {
  const reply = await request(address, fields);
  if (!reply.ok) return reply;
  const page = parse(await request(location.href));
  for (const fresh of page.querySelectorAll("#notes, .passage")) {
    const old = document.getElementById(fresh.id);
    if (fresh.id === "notes" || [old, fresh].some((passage) => passage?.querySelector(".highlight"))) old?.replaceWith(fresh);
  }
  announce(reply.text);
  return reply;
}

on("submit", ".note-form", async (form, event) => {
  event.preventDefault();
  const item = form.closest("li")?.id;
  const reply = await saveNote(form.action, new FormData(form, event.submitter));
  say(form, reply.ok ? "" : explain(reply));
  if (!reply.ok) return;
  form.reset();
  form.closest("details").open = false;
  const details = item ? document.querySelector(`#${item} details`) : form.closest("details");
  (details ?? document.querySelector("#notes details, .section-notes details"))?.querySelector("summary").focus();
});
