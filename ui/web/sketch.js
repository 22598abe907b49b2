// Drawing on the first chart. It only reports what was done: Python edits the table.

import { element, setText } from "./dom.js";
import { pointAt, screenOf } from "./plot.js";

const REACH_PX = { mouse: 8, touch: 18 };
const DRAG_PX = 4;

export class Sketch {
  constructor(parts, send) {
    Object.assign(this, { parts, send });
    const { fit } = parts;
    fit.onpointerdown = (event) => this.press(event);
    fit.onpointermove = (event) => this.held && this.follow(event);
    fit.onpointerup = (event) => this.held && this.letGo(event);
    fit.onpointercancel = () => {
      this.held?.marker.remove();
      this.held = null;
    };
  }

  update(sketch, waiting) {
    const { draw, fit, pen, palette } = this.parts, levels = sketch?.levels ?? [];
    this.points = sketch?.points;
    draw.hidden = !sketch;
    pen.hidden = !this.points;
    setText(draw, this.points ? "Done" : "Draw");
    fit.classList.toggle("drawing", Boolean(this.points));
    if (!waiting) for (const marker of fit.parentElement.querySelectorAll(".marker")) if (marker !== this.held?.marker) marker.remove();
    if (JSON.stringify(levels) === JSON.stringify(this.levels)) return;
    this.level = levels.includes(this.level) ? this.level : levels[0];
    this.levels = levels;
    palette.replaceChildren(...levels.map((level) => element("label", {}, element("input", {
      type: "radio", name: "class of a new point", checked: level === this.level, onchange: () => { this.level = level; },
    }), ` ${level}`)));
  }

  press(event) {
    const { fit } = this.parts, from = [event.clientX, event.clientY];
    if (!this.points || event.button || event.target.closest(".modebar, .legend") || !pointAt(fit, event).inside) return;
    const distances = this.points.map((point) => Math.hypot(...screenOf(fit, point).map((at, k) => at - from[k])));
    const least = Math.min(...distances), near = least <= (REACH_PX[event.pointerType] ?? REACH_PX.mouse);
    const marker = fit.parentElement.appendChild(element("span", { className: "marker" }));
    this.held = { from, marker, row: near ? this.points[distances.indexOf(least)][2] : null };
    fit.setPointerCapture(event.pointerId);
    this.follow(event);
  }

  follow(event) {
    const { fit } = this.parts, box = fit.parentElement.getBoundingClientRect();
    const [x, y] = screenOf(fit, pointAt(fit, event).point);
    this.held.moved ||= Math.hypot(event.clientX - this.held.from[0], event.clientY - this.held.from[1]) > DRAG_PX;
    Object.assign(this.held.marker.style, { left: `${x - box.left}px`, top: `${y - box.top}px` });
  }

  letGo(event) {
    const { row, moved } = this.held, point = row && !moved ? null : pointAt(this.parts.fit, event).point;
    this.held = null;
    this.send({ type: "point", row, point, level: this.level });
  }
}
