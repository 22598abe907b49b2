// The player's words and numbers. Every string arrives ready from Python.

import { element, fillTable, once, setText } from "./dom.js";
import { noteElements } from "./notes.js";

const blank = (column) => column.map(() => "…");

export function showStage(parts, stage, ids, send) {
  parts.doubts.replaceChildren(...noteElements(stage.doubts, send));
  setText(parts.rows, stage.rows);
  for (const name of ["fit", "contours"]) {
    setText(parts[`${name}Title`], stage.titles[name]);
    setText(parts[`${name}Note`], stage.notes[name]);
  }
  setText(parts.exactName, stage.exact.name);
  showHeadings(parts, stage);
  setText(parts.exactEquation, stage.exact.equation);
  setText(parts.lost, stage.lost);
  setText(parts.why, stage.exact.why);
  parts.turn.hidden = !stage.turnable;
  parts.slice.hidden = !stage.axes;
  [parts.across, parts.up].forEach((select, k) => {
    select.replaceChildren(...stage.coordinates.map((name) => element("option", { textContent: name })));
    if (stage.axes) select.selectedIndex = stage.axes[k];
  });
  const unpin = (pins) => once(() => send({ type: "unpin", pins }));
  const chips = stage.pins.map(({ label, colour }, k) => {
    const chip = element("button", { ariaLabel: `Unpin ${label}`, onclick: unpin([ids[k]]) }, `${label} ×`);
    chip.style.setProperty("--pin", colour);
    return chip;
  });
  const clear = element("button", { className: "link", onclick: unpin(ids) }, "Clear pins");
  parts.pins.replaceChildren(...chips, ...(chips.length > 1 ? [clear] : []));
}

// With several classes, each has a column for either method.
function showHeadings({ classes, methods, numbers }, stage) {
  numbers.classList.toggle("wide", stage.classes.length > 3);
  const heading = (text, properties) => element("th", properties, text);
  const pair = (...names) => ["descent", "exact"].map((className, k) => heading(names[k], { className }));
  const several = stage.classes.flatMap(() => pair("Descent", stage.exact.short));
  const single = [...pair("Gradient descent", stage.exact.name), heading("Difference")];
  methods.replaceChildren(methods.cells[0], ...(several.length ? several : single));
  classes.replaceChildren(element("td"), ...stage.classes.map((name) => heading(name, { colSpan: 2 })));
  classes.hidden = !several.length;
}

export function showStanding(parts, found) {
  setText(parts.standing, found?.text ?? "Trying it on unseen rows…");
  parts.standing.dataset.standing = found?.standing ?? "";
}

export function showZones(parts, ticks, names) {
  const zones = [];
  ticks.forEach(({ zone }, k) => {
    if (zones.at(-1)?.zone !== zone) zones.push({ zone, width: 0 });
    zones.at(-1).width += k === 0 || k === ticks.length - 1 ? 1 : 2;
  });
  parts.zones.replaceChildren(...zones.map(({ zone, width }) => {
    const band = element("span", { className: zone }, names[zone] ?? zone);
    band.style.flexGrow = width;
    return band;
  }));
}

export function showTick(parts, tick, send) {
  const run = tick.run;
  setText(parts.alpha, tick.label);
  setText(parts.forecast, tick.forecast);
  parts.slider.ariaValueText = `${tick.label}, ${tick.zone}`;
  parts.fixes.replaceChildren(...(run?.fixes ?? []).map((label, index) => element(
    "button", { className: index ? "" : "main", onclick: once(() => send({ type: "fix", label, alpha: tick.alpha })) }, label,
  )));
  parts.charts.classList.toggle("stale", !run);
}

export function showFrame(parts, stage, { run, label }, frame) {
  // Short of the last step, the verdict gives way to an account of the step on screen.
  const waiting = { verdict: "waiting", headline: `α = ${label} has not run yet`, reason: "it runs once the slider is let go." };
  const { verdict, headline, reason } = frame?.account ?? run ?? waiting;
  parts.verdict.dataset.verdict = verdict;
  setText(parts.headline, `${headline}:`);
  setText(parts.reason, reason);
  const units = parts.scaled.checked ? "scaled" : "raw", exact = stage.exact;
  const [theta, difference] = frame?.[units] ?? [blank(exact.raw), blank(exact.raw)];
  const final = frame && frame === run.frames.at(-1);
  const scores = frame ? [...frame.scores, frame.step, final ? run.time : "…"] : blank(stage.scores);
  setText(parts.units, parts.scaled.checked ? "θ in scaled units" : "θ in the file's units");
  const names = stage.terms.map((term, j) => `${stage.thetas[j]} ${term}`);
  const byClass = stage.classes.flatMap((_, k) => [theta, exact[units]].map((all) => all.slice(k * names.length, (k + 1) * names.length)));
  fillTable(parts.theta, [names, ...(byClass.length ? byClass : [theta, exact[units], difference])]);
  fillTable(parts.scores, [stage.scores, scores, exact.scores]);
  parts.lost.hidden = !frame?.lost;
  // Where the methods agree, one equation is enough.
  parts.equation.hidden = (final && run.verdict === "agree") || frame?.equation === exact.equation;
  setText(parts.equation, frame?.equation ?? "…");
  setText(parts.position, frame && !run.opening ? `Step ${frame.step} of ${run.frames.at(-1).step}` : "");
  if (!parts.arithmetic.open) return;
  const sums = frame?.arithmetic ?? Array(4).fill(blank(stage.coordinates));
  fillTable(parts.sums, [stage.coordinates, ...sums]);
  if (!frame) return;
  setText(parts.arithmeticStep, `From step ${frame.step}, in descent's units`);
  setText(parts.update, run.update);
  setText(parts.move, `α × ${run.update}`);
  setText(parts.next, `new θ = θ − α × ${run.update}`);
}
