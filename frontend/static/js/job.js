// Keeps a job's progress bar moving, and shows the finished page when the job ends.

// Going to the finished page would cancel a navigation that the user has started.
// A download fires this event too, so a page that is still here later carries on.
const PAUSE = 30_000;
let pausedUntil = 0;
addEventListener("beforeunload", () => (pausedUntil = Date.now() + PAUSE));

async function follow() {
  try {
    const response = await fetch(location.href);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (Date.now() < pausedUntil) return setTimeout(follow, 1000);
    if (response.redirected) return location.replace(response.url);
    const job = page.querySelector("[data-job]");
    if (response.ok && !job && !isBusy()) return location.reload();
    if (job) document.querySelector("[data-job]").replaceChildren(...job.children);
  } catch {
    // The server may be restarting; the job outlives that.
  }
  setTimeout(follow, 1000);
}

// A reload would lose a selection, or what is being typed.
function isBusy() {
  const field = document.activeElement;
  return !getSelection().isCollapsed || (field.matches("input, textarea") && field.value !== field.defaultValue);
}

setTimeout(follow, 700);
