// Sends an answer without leaving the page. Without this script the forms still work.

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches(".question")) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  try {
    const response = await fetch(form.action, {
      method: "POST",
      body: new URLSearchParams(new FormData(form)),
      headers: { "X-Requested-With": "fetch" },
    });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const answered = page.getElementById(form.id);
    if (!answered) return say(form, "That could not be checked. Reload the page, and try again.");
    if (!response.ok) return say(form, answered.querySelector("[data-notice]").textContent);
    form.replaceWith(answered);
    answered.querySelector(".outcome").focus({ preventScroll: true });
    answered.querySelector(".verdict").scrollIntoView({ block: "nearest" });
  } catch {
    say(form, "There is no connection. Your answer is still here, so try again in a moment.");
  } finally {
    form.ariaBusy = null;
  }
});

function say(form, message) {
  form.querySelector("[data-notice]").textContent = message;
}
