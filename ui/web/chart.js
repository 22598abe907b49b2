// One still chart with a title. A click on a point sends its customdata to Python.

import { element } from "./dom.js";
import { draw, keepFitted, themeOf } from "./plot.js";

const mounted = new WeakMap();

export default async function ({ parentElement, data, setTriggerValue }) {
  if (!mounted.has(parentElement)) {
    const title = element("figcaption"), plot = element("div");
    parentElement.append(element("figure", { className: "lab chart" }, title, plot));
    mounted.set(parentElement, { title, plot, release: keepFitted(plot) });
  }
  const chart = mounted.get(parentElement), theme = themeOf(chart.plot);
  const content = [data.figure, data.height, theme.text].join();
  chart.title.textContent = data.title;
  if (content !== chart.content) {
    chart.content = content;
    chart.plot.style.height = `${data.height}px`;
    await draw(chart.plot, JSON.parse(data.figure), theme, data.title);
    chart.plot.removeAllListeners("plotly_click");
    chart.plot.on("plotly_click", ({ points: [point] }) => {
      if (point.customdata !== undefined) setTriggerValue("action", { clicked: point.customdata });
    });
  }
  return chart.release;
}
