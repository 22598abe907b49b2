// The player's three charts. Each is drawn once; from frame to frame only traces with a `meta` move.

import { AT_ONCE, draw, keepFitted } from "./plot.js";

export class Charts {
  constructor(divs) {
    this.divs = divs;
    this.drawn = {};
    this.releases = Object.values(divs).map(keepFitted);
  }

  release() {
    this.releases.forEach((release) => release());
  }

  setStage(figures, theme) {
    this.figures = figures;
    this.theme = theme;
    // All of a figure but its coordinates. While that stays the same, its traces need only move.
    const look = ({ data, layout }) => JSON.stringify([theme, layout, data.map(({ x, y, ...style }) => style)]);
    this.looks = Object.fromEntries(Object.entries(figures).map(([view, figure]) => [view, look(figure)]));
    this.placed = new Set();
  }

  show(run, frame, logarithmic) {
    const upTo = ({ x, y, stride = 1 }) => ({ x: x.slice(0, frame.at * stride + 1), y: y.slice(0, frame.at * stride + 1) });
    const here = (curve) => ({ x: [curve.x[frame.at]], y: [curve.y[frame.at]] });
    const view = logarithmic ? "gap" : "cost";
    const { [view]: cost, contours: path, way } = run.curves;
    const ranges = { xaxis: run.ranges.steps, yaxis: { range: run.ranges[view] } };
    this.move("fit", "fit", frame.fit);
    this.move("cost", view, { curve: upTo(cost), here: here(cost) }, ranges);
    const [xaxis, yaxis] = run.ranges.contours.map((range) => ({ range }));
    this.move("contours", "contours", { way: upTo(way), path: upTo(path), here: here(path) }, { xaxis, yaxis });
  }

  move(name, view, updates, ranges = {}) {
    const div = this.divs[name], figure = this.figures[view], frame = this.looks[view] + JSON.stringify(ranges);
    const data = figure.data.map((trace) => ({ ...trace, ...updates[trace.meta] }));
    // A log axis has no 0, so Python names a place for it.
    const zero = ranges.xaxis?.zero;
    if (zero) for (const trace of data) trace.x = trace.x.map((step) => step || zero);
    const placed = this.placed;
    if (this.drawn[name] === frame) {
      // Several times faster than a redraw, but it cannot change an axis. A later move may cancel
      // this one, so a new stage's still traces go with each until one has finished.
      const traces = [...data.keys()].filter((k) => !placed.has(name) || data[k].meta in updates);
      const moved = traces.map((k) => ({ x: data[k].x, y: data[k].y }));
      Plotly.animate(div, { data: moved, traces }, AT_ONCE).then(() => placed.add(name), () => {});
      return;
    }
    const layout = structuredClone(figure.layout);
    for (const [axis, scale] of Object.entries(ranges)) Object.assign(layout[axis], structuredClone(scale));
    if (name !== "cost") layout.dragmode = false;
    draw(div, { data, layout }, this.theme, view);
    this.drawn[name] = frame;
    placed.add(name);
  }

  // The point of the contours that is a tenth of the view from a run's start, in this direction.
  besideStart(run, direction) {
    const { xaxis, yaxis } = this.divs.contours._fullLayout, { x, y } = run.curves.contours;
    const [across, up] = [xaxis, yaxis].map(({ range: [low, high] }, k) => direction[k] * (high - low) / 10);
    return [x[0] + across, y[0] + up].map((value) => Number(value.toPrecision(4)));
  }
}
