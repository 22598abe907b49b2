// One still chart with a title. A click on a point sends its customdata to Python.

import { element, viewIn } from "./dom.js";
import { draw, keepFitted, themeOf } from "./plot.js";

export const plots = true;

export default async function ({ parentElement, data, setTriggerValue }) {
  const chart = viewIn(parentElement, (box) => {
    const title = element("figcaption"), plot = element("div");
    box.append(element("figure", { className: "lab chart" }, title, plot));
    return { title, plot, release: keepFitted(plot) };
  });
  const theme = themeOf(chart.plot);
  const content = [data.figure, data.height, theme.text].join();
  chart.title.textContent = data.title;
  if (content !== chart.content) {
    chart.content = content;
    chart.plot.style.height = `${data.height}px`;
    await draw(chart.plot, JSON.parse(data.figure), theme, data.title);
    if (!chart.plot.isConnected) return;
    chart.plot.removeAllListeners("plotly_click");
    chart.plot.on("plotly_click", ({ points: [point] }) => {
      if (point.customdata !== undefined) setTriggerValue("action", { clicked: point.customdata });
    });
  }
}
