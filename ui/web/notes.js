// Findings, each with the buttons that act on it.

import { element } from "./dom.js";

export function noteElements(notes, send) {
  return notes.map(({ text, fixes }, note) => element(
    "p", { className: "note" }, element("span", {}, text),
    ...fixes.map((label, index) => element("button", { onclick: () => send({ type: "remedy", note, index }) }, label)),
  ));
}

export default function ({ parentElement, data, setTriggerValue }) {
  const notes = noteElements(data.notes, (action) => setTriggerValue("action", action));
  parentElement.querySelector(".lab")?.remove();
  parentElement.append(element("div", { className: "lab" }, ...notes));
}
