// Keeps a job's progress bar moving, and shows the finished page when the job ends.

async function follow() {
  try {
    const response = await fetch(location.href);
    if (response.redirected) return location.replace(response.url);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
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
