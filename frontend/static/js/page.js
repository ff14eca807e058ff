// What the reader's scripts share.

/** Calls `handle(element, event)` for events inside any element that matches, now or later. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

/** Like a click, except that opening a link in another tab is left to the browser. */
export function onFollow(selector, handle) {
  on("click", selector, (link, event) => {
    if (hasModifier(event)) return;
    event.preventDefault();
    handle(link);
  });
}

export function hasModifier(event) {
  return event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
}

/** Calls `prepare` once for each element that matches, now or later. */
export function onEach(selector, prepare) {
  const seen = new WeakSet();
  const look = () => {
    for (const element of document.querySelectorAll(selector)) {
      if (!seen.has(element)) prepare(element);
      seen.add(element);
    }
  };
  new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
  look();
}

const PATIENCE = 20_000;

/** Gets an address, or posts `fields` to it. The status is 0 offline, and 401 if logged out. */
export async function request(address, fields) {
  const headers = { "X-Requested-With": "fetch" };
  const options = { headers, redirect: "manual", signal: AbortSignal.timeout(PATIENCE) };
  if (fields) {
    headers["X-CSRFToken"] = document.querySelector("[name=csrfmiddlewaretoken]").value;
    options.method = "POST";
    options.body = new URLSearchParams(fields);
    options.keepalive = String(options.body).length < 10_000;
  } else {
    options.cache = "no-store"; // or Back could show this fragment in place of its address's page
  }
  try {
    const response = await fetch(address, options);
    const status = response.type === "opaqueredirect" ? 401 : response.status;
    return { ok: response.ok, status, text: await response.text() };
  } catch {
    return { ok: false, status: 0, text: "" };
  }
}

export function parse(reply) {
  return new DOMParser().parseFromString(reply.text, "text/html").body;
}

export function explain(reply) {
  if (reply.ok || reply.status === 422) return reply.text;
  if (reply.status === 0) return "There is no connection. Try again in a moment.";
  return "That did not work. Reload the page, and try again.";
}

export function say(form, message) {
  form.querySelector("[data-notice]").textContent = message;
}

let fading;

/** A passing message at the foot of the window, which screen readers speak. */
export function announce(...message) {
  const toast = document.querySelector(".toast");
  toast.replaceChildren(...message);
  clearTimeout(fading);
  if (!toast.querySelector("a")) fading = setTimeout(() => toast.replaceChildren(), 4000);
}

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Makes a change to the layout without moving `element` on the screen. */
export function keepingInPlace(element, change) {
  const before = element.getBoundingClientRect().top;
  change();
  scrollBy(0, element.getBoundingClientRect().top - before);
}

on("click", "[data-close]", (button) => button.closest("dialog").close());
