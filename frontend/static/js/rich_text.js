// Shows a text area's HTML as it will look, to be edited in place. An untouched one is sent as it came.

const form = document.querySelector(".editor");
const tools = form.querySelector(".tools");
const chooser = tools.querySelector("[type=file]");
const media = `src="${form.dataset.media.slice(0, -1)}`;
let current;

export function enrich(area) {
  const box = document.createElement("div");
  Object.assign(box, { className: "rich prose", contentEditable: true, role: "textbox", ariaMultiLine: true });
  box.ariaLabel = area.ariaLabel ?? area.labels[0].textContent;
  box.innerHTML = area.value.replaceAll('src="media:', media);
  for (const formula of box.querySelectorAll("math")) seal(formula);
  box.addEventListener("input", () => (area.value = box.innerHTML.replaceAll(media, 'src="media:')));
  box.addEventListener("focus", () => (current = box));
  box.addEventListener("paste", (event) => take(event, event.clipboardData));
  box.addEventListener("drop", (event) => event.dataTransfer.files.length && take(event, event.dataTransfer));
  area.labels[0]?.addEventListener("click", () => box.focus());
  area.hidden = true;
  area.after(box);
  current ??= box;
}

// The caret steps over a formula, and one press deletes it whole.
function seal(formula) {
  const wrap = formula.parentElement.matches("span") && formula.parentElement.childNodes.length === 1;
  const span = wrap ? formula.parentElement : document.createElement("span");
  span.contentEditable = false;
  if (wrap) return;
  formula.replaceWith(span);
  span.append(formula);
}

function take(event, carried) {
  event.preventDefault();
  event.currentTarget.focus();
  const text = carried.getData("text/plain");
  if (text) document.execCommand("insertText", false, text);
  else if (carried.files.length) addPicture(carried.files[0]);
}

async function addPicture(file) {
  const body = new FormData();
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  body.set("file", file);
  const reply = await fetch(form.dataset.pictures, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ detail: "The picture did not arrive." }));
  tools.querySelector(".field-error").textContent = reply.detail ?? "";
  chooser.value = "";
  if (!reply.name) return;
  const picture = new Image();
  picture.src = form.dataset.media.slice(0, -1) + reply.name;
  picture.alt = prompt("Describe the picture, for students who cannot see it") ?? "";
  insert(picture);
}

function insert(node) {
  current.focus();
  const range = getSelection().getRangeAt(0);
  range.deleteContents();
  range.insertNode(node);
  getSelection().collapseToEnd();
  current.dispatchEvent(new Event("input"));
}

function format(name) {
  current.focus();
  const selected = getSelection().toString();
  if (name === "picture") chooser.click();
  else if (name === "formula") document.execCommand("insertText", false, `\\(${selected || "x^2"}\\)`);
  else if (name === "code") insert(Object.assign(document.createElement("code"), { textContent: selected || "code" }));
  else document.execCommand(name);
}

document.execCommand("defaultParagraphSeparator", false, "p");
tools.hidden = false;
tools.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the selection
chooser.addEventListener("change", () => chooser.files.length && addPicture(chooser.files[0]));
for (const button of tools.querySelectorAll("button")) button.addEventListener("click", () => format(button.dataset.format));
