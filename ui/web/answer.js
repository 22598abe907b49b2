// The answer for a case. A profile shows its own while its marker is dragged.

import { element, setText, viewIn } from "./dom.js";

let shown;

export function showAnswer({ headline, lines, chances = [] }) {
  if (!shown) return;
  setText(shown.headline, headline);
  const bars = chances.map(([level, text, value]) => element("label", {}, `${level} `, element("b", {}, text), element("meter", { value })));
  const strip = bars.length ? [element("div", { className: "chances" }, ...bars)] : [];
  shown.lines.replaceChildren(...strip, ...lines.map((line) => element("p", {}, line)));
}

export default function ({ parentElement, data }) {
  shown = viewIn(parentElement, (box) => {
    const headline = element("p"), lines = element("div");
    box.append(element("div", { className: "lab answer", role: "status" }, headline, lines));
    return { headline, lines, release() {} };
  });
  showAnswer(data);
}
