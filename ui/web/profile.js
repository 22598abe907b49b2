// One input's profile. Its marker moves among points whose answers Python has already worded.

import { showAnswer } from "./answer.js";
import { element, setText, viewIn } from "./dom.js";
import { AT_ONCE, draw, keepFitted, nearest, pointAt, themeOf } from "./plot.js";

const KEY_PAUSE_MS = 300;
const ARROWS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

class Profile {
  constructor(box) {
    this.title = element("figcaption");
    this.plot = element("div", { className: "plot", tabIndex: 0, role: "slider" });
    box.append(element("figure", { className: "lab profile" }, this.title, this.plot));
    this.release = keepFitted(this.plot);

    this.plot.onpointerdown = (event) => {
      if (event.target.closest(".modebar") || !this.curve) return;
      this.plot.setPointerCapture(event.pointerId);
      this.held = true;
      this.moveTo(this.nearest(event));
    };
    this.plot.onpointermove = (event) => this.held && this.moveTo(this.nearest(event));
    this.plot.onpointerup = () => this.held && this.letGo();
    // A swipe that turns out to be a scroll changes nothing.
    this.plot.onpointercancel = () => {
      this.held = false;
      this.moveTo(this.data.at);
    };
    this.plot.onkeydown = (event) => {
      if (!(event.key in ARROWS) || !this.curve) return;
      event.preventDefault();
      this.held = true;
      this.moveTo(Math.max(0, Math.min(this.points.length - 1, this.at + ARROWS[event.key])));
      clearTimeout(this.pending);
      this.pending = setTimeout(() => this.letGo(), KEY_PAUSE_MS);
    };
  }

  nearest(event) {
    return nearest(this.curve.x, pointAt(this.plot, event).point[0]);
  }

  label(at) {
    const { label } = this.points[this.at = at];
    setText(this.title, `${this.data.name} = ${label}`);
    Object.assign(this.plot, { ariaLabel: this.data.name, ariaValueNow: at, ariaValueText: label });
  }

  moveTo(at) {
    if (at === this.at) return;
    this.label(at);
    showAnswer(this.points[at]);
    const here = { x: [this.curve.x[at]], y: [this.curve.y[at]] };
    Plotly.animate(this.plot, { data: [here], traces: [this.plot.data.length - 1] }, AT_ONCE).catch(() => {});
  }

  letGo() {
    this.held = false;
    this.send("action", { name: this.data.name, value: this.points[this.at].value });
  }

  update(data, send) {
    this.send = send;
    const theme = themeOf(this.plot), content = [data.figure, data.points, theme.text].join();
    if (this.held || content === this.content) return;
    const figure = JSON.parse(data.figure);
    Object.assign(this, { data, content, points: JSON.parse(data.points) });
    this.curve = figure.data.find(({ meta }) => meta === "profile");
    this.label(data.at);
    draw(this.plot, figure, theme, data.name);
  }
}

export const plots = true;

export default function ({ parentElement, data, setTriggerValue }) {
  viewIn(parentElement, (box) => new Profile(box)).update(data, setTriggerValue);
}
