// Brings the student's points up to date after each answer.

const questions = document.querySelector(".questions");
let latest = 0;

async function refresh() {
  const turn = ++latest;
  const response = await fetch("?standing").catch(() => null);
  if (!response?.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (turn !== latest) return;
  for (const part of fresh.querySelectorAll("[data-standing]")) {
    document.querySelector(`[data-standing=${part.dataset.standing}]`).replaceChildren(...part.childNodes);
  }
}

if (questions) new MutationObserver(refresh).observe(questions, { childList: true });
