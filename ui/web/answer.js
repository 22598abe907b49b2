// The answer for a case. A profile shows its own while its marker is dragged.

import { element, setText, viewIn } from "./dom.js";

let shown;

export function showAnswer({ headline, lines }) {
  if (!shown) return;
  setText(shown.headline, headline);
  shown.lines.replaceChildren(...lines.map((line) => element("p", {}, line)));
}

export default function ({ parentElement, data }) {
  shown = viewIn(parentElement, (box) => {
    const headline = element("p"), lines = element("div");
    box.append(element("div", { className: "lab answer", role: "status" }, headline, lines));
    return { headline, lines, release() {} };
  });
  showAnswer(data);
}
