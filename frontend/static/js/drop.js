// Sends a file as soon as it is chosen or dropped anywhere on the page, and shows how far it has got.

const form = document.querySelector(".drop");
const input = form.elements.file;
const bar = form.querySelector("progress");
const error = form.querySelector(".field-error");

function send() {
  const [file, other] = input.files;
  if (!file) return;
  if (other) return fail("Drop one file. Put several in a zip first.");
  if (file.size > form.dataset.megabytes * 2 ** 20) {
    return fail(`${file.name} is larger than the limit of ${Number(form.dataset.megabytes).toLocaleString("en")} MB.`);
  }
  const request = new XMLHttpRequest(); // fetch does not report an upload's progress
  request.upload.onprogress = (event) => (bar.value = event.loaded / event.total);
  request.onerror = () => fail("The file did not arrive. Check your connection; a folder needs zipping first.");
  request.onload = () => {
    bar.hidden = true;
    if (request.status === 200) return location.assign(request.responseURL);
    const said = request.response?.querySelector("main :is(.notice.error, .lede)");
    fail(said?.textContent ?? "The server did not take the file. It may be too large.");
  };
  request.open("POST", form.action);
  request.responseType = "document";
  request.send(new FormData(form));
  error.textContent = "";
  bar.hidden = false;
  input.disabled = true;
}

function fail(message) {
  error.textContent = message;
  bar.hidden = true;
  input.disabled = false;
  form.reset();
}

input.addEventListener("change", send);
addEventListener("beforeunload", (event) => bar.hidden || event.preventDefault());
addEventListener("pageshow", (event) => event.persisted && fail(""));
addEventListener("dragleave", () => form.classList.remove("over"));
addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("over");
});
addEventListener("drop", (event) => {
  event.preventDefault();
  form.classList.remove("over");
  if (input.disabled) return;
  input.files = event.dataTransfer.files;
  send();
});
