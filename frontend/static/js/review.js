// Keeps a review's count of answered questions up to date.

document.addEventListener("answered", () => {
  const answered = document.querySelectorAll(".question:not(.unanswered, .follow-up)").length;
  document.querySelector(".review-progress progress").value = answered;
  document.querySelector("[data-answered]").textContent = answered;
});
