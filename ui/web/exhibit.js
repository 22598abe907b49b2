// A lesson's exhibit. Python has sent it at every setting of its controls, so they only pick.

import { element, fillTable, setText, viewIn } from "./dom.js";
import { AT_ONCE, draw, keepFitted, nearest, pointAt, themeOf } from "./plot.js";

class Exhibit {
  constructor(box) {
    this.root = box.appendChild(element("div", { className: "lab exhibit" }));
    this.charts = [];
  }

  release = () => this.charts.splice(0).forEach(({ release }) => release());

  update({ slug, parcel }) {
    this.theme = themeOf(this.root);
    if (slug !== this.slug) {
      this.slug = slug;
      this.release();
      this.root.replaceChildren();
      this.lesson = parcel && JSON.parse(parcel);
      if (this.lesson) this.build();
      this.root.closest("[data-testid=stMain]").scrollTo(0, 0);
    }
    if (this.lesson) this.show();
  }

  build() {
    const { controls, states } = this.lesson, figures = element("div", { className: "figures" });
    [this.sentence, this.head, this.body] = [element("p", { role: "status" }), element("tr"), element("tbody")];
    const table = element("table", {}, element("thead", {}, this.head), this.body);
    const inputs = element("div", { className: "controls" }, ...controls.map((control) => this.input(control)));
    this.root.append(element("div", {}, figures, inputs), this.sentence, table);
    this.charts = states[0].slice(2).map(() => {
      const title = element("figcaption"), plot = element("div", { className: "plot" });
      figures.append(element("figure", {}, title, plot));
      return { title, plot, release: keepFitted(plot) };
    });
    const handles = controls.filter(({ handle }) => handle !== null);
    if (handles.length) this.letDrag(this.charts[0].plot, handles);
  }

  input(control) {
    const { kind, label, texts, at } = control;
    const set = (place) => {
      if (place === control.at) return;
      control.at = place;
      this.show();
    };
    if (kind === "switch") {
      return element("label", {}, element("input", { type: "checkbox", onchange: ({ target }) => set(+target.checked) }), ` ${label}`);
    }
    if (kind === "choice") {
      const radio = (k) => element("input", { type: "radio", name: label, checked: k === at, onchange: () => set(k) });
      const options = texts.map((text, k) => element("label", {}, radio(k), ` ${text}`));
      return element("div", { role: "radiogroup", ariaLabel: label }, element("b", {}, label), ...options);
    }
    const value = element("b");
    const slider = element("input", { type: "range", max: texts.length - 1, ariaLabel: label, oninput: () => control.move(slider.valueAsNumber) });
    control.move = (place) => {
      Object.assign(slider, { value: place, ariaValueText: texts[place] });
      setText(value, texts[place]);
      set(place);
    };
    control.move(at);
    return element("label", {}, `${label}: `, value, slider);
  }

  // A press takes the nearer handle, whose slider then follows the pointer's height.
  letDrag(plot, handles) {
    let held;
    plot.classList.add("draggable");
    plot.onpointermove = (event) => held?.move(nearest(held.options, pointAt(plot, event).point[1]));
    plot.onpointerdown = (event) => {
      const { inside, point } = pointAt(plot, event);
      if (!inside || event.target.closest(".modebar")) return;
      held = handles[nearest(handles.map(({ handle }) => handle), point[0])];
      plot.setPointerCapture(event.pointerId);
      plot.onpointermove(event);
    };
    plot.onpointerup = plot.onpointercancel = () => { held = null; };
  }

  show() {
    const { controls, states, parts } = this.lesson;
    const [sentence, table, ...charts] = states[controls.reduce((place, { at, options }) => place * options.length + at, 0)];
    const [head = [], ...rows] = parts[table];
    setText(this.sentence, parts[sentence]);
    this.head.replaceChildren(...head.map((text) => element("th", {}, text)));
    if (rows.length) fillTable(this.body, head.map((_, j) => rows.map((row) => row[j])));
    charts.forEach((chart, k) => this.paint(this.charts[k], chart));
  }

  paint(chart, [title, layout, ...traces]) {
    const { parts } = this.lesson, look = [this.theme.text, layout, ...traces.map((trace) => parts[trace][0])].join();
    const coordinates = (trace) => ({ x: parts[parts[trace][1]], y: parts[parts[trace][2]] });
    setText(chart.title, parts[title]);
    if (look === chart.look) {
      // A later move may cancel this one, so every trace that has ever moved goes with each.
      traces.forEach((trace, k) => trace !== chart.traces[k] && chart.moving.add(k));
      const moving = [...chart.moving];
      if (moving.length) Plotly.animate(chart.plot, { data: moving.map((k) => coordinates(traces[k])), traces: moving }, AT_ONCE).catch(() => {});
      return;
    }
    Object.assign(chart, { look, traces, moving: new Set() });
    const data = traces.map((trace) => ({ ...structuredClone(parts[parts[trace][0]]), ...coordinates(trace) }));
    draw(chart.plot, { data, layout: { ...structuredClone(parts[layout]), dragmode: false } }, this.theme, parts[title]);
  }
}

export const plots = true;

export default function ({ parentElement, data }) {
  viewIn(parentElement, (box) => new Exhibit(box)).update(data);
}
