// What has been typed or picked in a question, kept until the server has taken it.

import { arrange } from "./ordering.js";
import { Shelf } from "./storage.js";

const drafts = new Shelf("draft");

const keyOf = (form) => form.getAttribute("action");
const stageOf = (form) => `${form.elements.wording.value}:${form.elements.attempt.value}`;

export function saveDraft(form) {
  drafts.set(keyOf(form), { stage: stageOf(form), values: new FormData(form).getAll("value") });
}

export function restoreDraft(form) {
  const draft = drafts.get(keyOf(form));
  if (!draft) return;
  if (draft.stage !== stageOf(form)) return drafts.delete(keyOf(form));
  const list = form.querySelector(".ordering");
  if (list) return arrange(list, draft.values);
  form.querySelectorAll("[name=value]").forEach((field, place) => {
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = draft.values.includes(field.value);
    else field.value = draft.values[place] ?? "";
  });
}
