// Answers a question without leaving the page. Without this script the forms still work.
// After each answer, the question's new form fires a bubbling `answered` event.

import { restoreDraft, saveDraft } from "./drafts.js";
import { prepareOrdering } from "./ordering.js";
import { send } from "./outbox.js";
import { announce, explain, make, on, onEach, onFollow, parse, request, say } from "./page.js";

const SENT_FIELDS = ["enrolment", "attempt", "wording", "value"];

onEach("form.question", (form) => {
  prepareOrdering(form);
  restoreDraft(form);
});

on("input", "form.question fieldset", (fieldset) => saveDraft(fieldset.form));

on("submit", "form.question", (form, event) => {
  event.preventDefault();
  if (event.submitter?.matches("[data-report]")) return report(form, event.submitter);
  form.ariaBusy = "true";
  say(form, "");
  saveDraft(form);
  send(form.getAttribute("action"), [...new FormData(form)].filter(([name]) => SENT_FIELDS.includes(name)));
});

document.addEventListener("replied", (event) => {
  const { address, reply, isSettled } = event.detail;
  const form = document.querySelector(`form.question[action="${address}"]`);
  if (!form) return;
  event.preventDefault();
  form.ariaBusy = null;
  const answered = parse(reply).querySelector("form.question");
  if (!isSettled) say(form, explainWait(reply));
  else if (!answered) say(form, "This question is no longer part of the course.");
  else if (!reply.ok) say(form, answered.querySelector("[data-notice]").textContent);
  else showOutcome(form, answered);
});

function explainWait({ status }) {
  if (status === 0) return "There is no connection. Your answer is saved here, and will be sent when there is one.";
  if (status >= 500) return "The site is not answering. Your answer is saved here, and will be sent when it does.";
  return "Your answer is saved here. Log in again, and it will be sent.";
}

/** An answer that was sent late must not pull the student away from what they are doing. */
function showOutcome(form, answered) {
  const isAttended = form.contains(document.activeElement) || form.matches(":hover");
  const verdict = answered.querySelector(".verdict");
  answered.classList.toggle("follow-up", form.matches(".follow-up"));
  form.replaceWith(answered);
  if (verdict && isAttended) {
    answered.querySelector(".outcome").focus({ preventScroll: true });
    for (const part of [answered.querySelector(".why"), verdict]) part?.scrollIntoView({ block: "nearest" });
  } else if (verdict) {
    announce(`Your answer has been sent. ${verdict.textContent}`);
  }
  answered.dispatchEvent(new Event("answered", { bubbles: true }));
}

async function report(form, button) {
  const reply = await request(button.formAction, { problem: form.elements.problem.value });
  if (!reply.ok) return say(form, explain(reply));
  const thanks = make("p", { className: "report", tabIndex: -1 }, reply.text);
  button.closest(".report").replaceWith(thanks);
  thanks.focus();
}

onFollow("[data-follow-up]", async (link) => {
  const reply = await request(link.href);
  link.closest("dialog")?.close();
  if (!reply.ok) return announce(explain(reply));
  const offered = parse(reply).querySelector("form.question");
  const missed = document.getElementById(link.dataset.followUp);
  if (!missed) return location.assign(link.href);
  const form = document.getElementById(offered.id) ?? offered;
  if (form === offered) {
    form.classList.add("follow-up");
    missed.after(form);
  }
  requestAnimationFrame(() => {
    form.querySelector(".stem").focus({ preventScroll: true });
    form.scrollIntoView();
  });
});
