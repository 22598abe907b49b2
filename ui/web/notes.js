// Findings, each with the buttons that act on it.

import { element, once } from "./dom.js";

export function noteElements(notes, send) {
  return notes.map(({ text, fixes }) => element(
    "p", { className: "note" }, element("span", {}, text),
    ...fixes.map((label, index) => element("button", { onclick: once(() => send({ type: "remedy", note: text, index })) }, label)),
  ));
}

export default function ({ parentElement, data, setTriggerValue }) {
  const notes = noteElements(data.notes, (action) => setTriggerValue("action", action));
  parentElement.querySelector(".lab")?.remove();
  parentElement.append(element("div", { className: "lab" }, element("div", { className: data.warning ? "doubts" : "" }, ...notes)));
}
