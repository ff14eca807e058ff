// Answers wait here until the server has had them, through reloads and lost connections.
// The server ignores an attempt that it already has, so sending one twice is harmless.

import { announce, make, parse, request } from "./page.js";
import { Shelf } from "./storage.js";

const RETRY = 10_000;
const SETTLED = [200, 400, 404, 422]; // after any other reply, sending again may yet work

const outbox = new Shelf("outbox");
const underway = new Set();

export function send(address, fields) {
  outbox.set(address, fields);
  deliver(address);
}

/** A question's form on this page takes the reply, by cancelling the `replied` event. */
async function deliver(address) {
  const fields = outbox.get(address);
  if (!fields || underway.has(address)) return;
  underway.add(address);
  const reply = await request(address, fields);
  underway.delete(address);
  const isSettled = SETTLED.includes(reply.status);
  const isLatest = String(outbox.get(address) ?? fields) === String(fields);
  if (isSettled && isLatest) outbox.delete(address);
  const detail = { address, reply, isSettled };
  const isUntaken = document.dispatchEvent(new CustomEvent("replied", { detail, cancelable: true }));
  if (isSettled && isUntaken) report(address, reply);
  if (!isLatest) deliver(address);
}

function report(address, reply) {
  const link = make("a", { href: new URL("..", location.origin + address) }, "See the question");
  const notice = parse(reply).querySelector("[data-notice]")?.textContent;
  if (reply.ok) announce("Your waiting answer has been sent. ", link);
  else if (notice) announce(`Your waiting answer was not counted. ${notice} `, link);
  else announce("Your waiting answer was not counted: its question has been withdrawn.");
}

function deliverAll() {
  outbox.keys().forEach(deliver);
}

addEventListener("online", deliverAll);
setInterval(deliverAll, RETRY);
addEventListener("DOMContentLoaded", deliverAll); // by then, the page's other scripts are listening
