// Offers selected text as a concept, and keeps the reader's place across a correction.

const adding = document.querySelector(".adding");
const offer = Object.assign(document.createElement("button"), {
  className: "offer primary small",
  textContent: "Add as a concept",
  hidden: true,
});

if (adding) {
  document.body.append(offer);
  offer.addEventListener("pointerdown", (event) => event.preventDefault()); // keeps the selection
  offer.addEventListener("click", () => adding.requestSubmit());
  document.addEventListener("selectionchange", () => {
    const selection = getSelection();
    const phrase = selection.toString().trim();
    const inText = selection.anchorNode?.parentElement?.closest(".tagged-text");
    offer.hidden = !inText || !phrase || phrase.length > adding.phrase.maxLength;
    if (offer.hidden) return;
    adding.phrase.value = phrase;
    const box = selection.getRangeAt(0).getBoundingClientRect();
    offer.style.top = `${box.bottom + scrollY + 8}px`;
    offer.style.left = `${Math.min(box.left, innerWidth - offer.offsetWidth - 16)}px`;
  });
}

const place = `place:${location.href.split("#")[0]}`;
document.addEventListener("submit", () => sessionStorage.setItem(place, scrollY));
if (sessionStorage.getItem(place) && !document.querySelector(".notice.error")) {
  scrollTo(0, Number(sessionStorage.getItem(place)));
}
sessionStorage.removeItem(place);
