// The side-by-side view: picks among the runs and frames that Python sent, and reports actions.

import { Charts } from "./charts.js";
import { element, viewIn } from "./dom.js";
import { arrivals, opened } from "./parcel.js";
import { pointAt, themeOf } from "./plot.js";
import { showFrame, showStage, showStanding, showTick, showZones } from "./readout.js";
import { Sketch } from "./sketch.js";
import { PAUSE, PLAY, TEMPLATE } from "./template.js";

const FRAME_MS = 25;
const SLOW_FRAME_MS = 250;
const KEY_PAUSE_MS = 200;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

class Player {
  constructor(parent) {
    this.root = element("div", { className: "lab player", innerHTML: TEMPLATE });
    parent.append(this.root);
    const found = [...this.root.querySelectorAll("[data-part]")];
    this.parts = Object.fromEntries(found.map((node) => [node.dataset.part, node]));
    const { fit, cost, contours } = this.parts;
    this.charts = new Charts({ fit, cost, contours });
    this.sketch = new Sketch(this.parts, this.send);
    this.received = {};
    this.serial = 0;
    this.unanswered = [];
    this.listening = new AbortController();
    this.listen();
  }

  release = () => {
    this.pause();
    clearTimeout(this.pendingRelease);
    this.listening.abort();
    this.charts.release();
  };

  // Streamlit may skip all but the last message, so each holds every action not yet answered.
  send = (action) => {
    clearTimeout(this.pendingRelease);
    const dragged = this.held && action.type !== "alpha" ? [{ type: "alpha", alpha: this.tick.alpha }] : [];
    this.held = false;
    this.requested = action.type === "frames" && this.received.runKey;
    this.unanswered.push(...[...dragged, action].map((one) => ({ ...one, serial: ++this.serial })));
    this.trigger("action", this.unanswered);
  };

  listen() {
    const parts = this.parts, signal = this.listening.signal;
    const letGo = () => {
      clearTimeout(this.pendingRelease);
      // Arrow keys commit on every press, so wait for the last.
      if (this.held) this.pendingRelease = setTimeout(() => this.send({ type: "alpha", alpha: this.tick.alpha }), KEY_PAUSE_MS);
    };
    parts.slider.oninput = () => {
      clearTimeout(this.pendingRelease);
      this.held = true;
      this.select(this.ticks[parts.slider.valueAsNumber]);
    };
    parts.slider.onchange = parts.slider.onpointerup = letGo;
    parts.automatic.onclick = () => this.send({ type: "alpha", alpha: null });
    for (const type of ["pin", "ladder", "origin", "turn", "draw"]) parts[type].onclick = () => this.send({ type });
    parts.evaluate.onclick = () => document.querySelector(".st-key-navigation a[href$=evaluate]").click();
    parts.play.onclick = () => this.toggle();
    parts.back.onclick = () => this.stepBy(-1);
    parts.step.onclick = () => this.stepBy(1);
    parts.scrubber.oninput = () => this.stepBy(parts.scrubber.valueAsNumber - this.frame);
    for (const name of ["log", "scaled"]) {
      parts[name].onchange = () => {
        this.paint();
        this.send({ type: "switch", name, on: parts[name].checked });
      };
    }
    parts.arithmetic.ontoggle = () => {
      this.paint();
      if (parts.arithmetic.open) parts.arithmetic.scrollIntoView({ block: "nearest" });
    };
    parts.across.onchange = parts.up.onchange = () => {
      const [across, up] = [parts.across.selectedIndex, parts.up.selectedIndex];
      this.send({ type: "axes", axes: across === up ? this.stage.axes.toReversed() : [across, up] });
    };
    parts.contours.onclick = (event) => {
      const { inside, point } = pointAt(parts.contours, event);
      if (inside && !event.target.closest(".modebar, .legend")) this.send({ type: "start", point: point.map((value) => Number(value.toPrecision(4))) });
    };
    parts.contours.onkeydown = (event) => {
      if (!(event.key in ARROWS) || !this.tick.run) return;
      event.preventDefault();
      this.send({ type: "start", point: this.charts.besideStart(this.tick.run, ARROWS[event.key]) });
    };
    this.root.onclick = ({ detail, target }) => {
      // A control that was clicked with the mouse would otherwise take the next space for itself.
      if (detail) target.closest("button, summary, [type=checkbox]")?.blur();
      // These buttons go once they are pressed, and would take the keyboard's place with them.
      else if (target.closest(".verdict, .doubts")) parts.verdict.focus();
      else if (target.closest(".pins")) parts.pin.focus();
      else if (target === parts.origin) parts.contours.focus();
    };
    document.addEventListener("keydown", (event) => this.onKey(event), { signal });
    arrivals.addEventListener("parcel", () => this.tick && this.unpack(), { signal });
  }

  unpack() {
    showStanding(this.parts, opened("standing", this.received.modelKey));
    const runs = opened("sweep", this.received.sweepKey), shown = this.tick?.run, asked = this.asked;
    this.sweep.forEach((tick, k) => { tick.run = runs?.[k]; });
    const { runKey } = this.received;
    if (this.current.run.opening) this.current.run = opened("run", runKey) ?? this.current.run;
    if (!this.current.run.opening) this.current.run.frames = opened("frames", runKey) ?? this.current.run.frames;
    if (this.tick?.run !== shown) this.select(this.tick);
    asked?.();
  }

  onKey(event) {
    const { target, key } = event;
    const idle = target === document.body || target.matches("[data-testid=stMain]");
    const steps = idle || target.closest(".playback") || target.matches(".player :is(button, summary, [type=checkbox])");
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === " " && (idle || target.matches(".player [type=range]"))) this.toggle();
    else if (key === "ArrowRight" && steps) this.stepBy(1);
    else if (key === "ArrowLeft" && steps) this.stepBy(-1);
    else return;
    event.preventDefault();
  }

  update(data, trigger) {
    this.trigger = trigger;
    const theme = themeOf(this.root), before = this.received;
    this.received = { ...data, text: theme.text };
    const changed = (name) => this.received[name] !== before[name];
    this.serial = Math.max(this.serial, data.answered);
    this.unanswered = this.unanswered.filter(({ serial }) => serial > data.answered);
    // A reply to an earlier action must not take a control from under the hand.
    const awaits = (type) => this.unanswered.some((action) => action.type === type);
    const ahead = this.held || awaits("alpha");
    const flipped = Object.entries(data.switches).filter(([name, on]) => this.parts[name].checked !== on);
    if (!awaits("switch")) for (const [name, on] of flipped) this.parts[name].checked = on;
    this.parts.automatic.ariaPressed = data.automatic && !ahead;
    this.parts.origin.hidden = !data.moved;
    this.sketch.update(data.sketch, awaits("point"));
    if (changed("stage") || changed("text")) {
      this.stage = JSON.parse(data.stage);
      this.charts.setStage(this.stage.figures, theme);
      showStage(this.parts, this.stage, data.pins, this.send);
    } else if (!["sweepKey", "runKey", "answered"].some(changed) && !flipped.length) return;
    if (changed("sweepKey")) this.sweep = JSON.parse(data.ticks);
    if (changed("runKey")) this.current = JSON.parse(data.current);
    if (!this.held || changed("sweepKey")) {
      const others = this.sweep.filter(({ alpha }) => alpha !== this.current.alpha);
      this.ticks = [...others, this.current].sort((a, b) => a.alpha - b.alpha);
      this.parts.slider.max = this.ticks.length - 1;
      showZones(this.parts, this.ticks, this.stage.zoneNames);
    }
    // A setting that is typed just before Play arrives just after it, and its run is the one meant.
    const asked = this.playing && changed("runKey") ? () => this.toggle() : this.asked;
    this.asked = null;
    this.unpack();
    const kept = ahead && this.ticks.find(({ alpha }) => alpha === this.tick.alpha);
    const tick = kept || this.current;
    this.parts.slider.value = this.ticks.indexOf(tick);
    if (tick === this.tick && !changed("runKey")) this.paint();
    else this.select(tick);
    asked?.();
  }

  select(tick) {
    this.pause();
    this.tick = tick;
    this.frame = tick.run ? tick.run.frames.length - 1 : 0;
    if (this.held) this.parts.automatic.ariaPressed = false;
    showTick(this.parts, tick, this.send);
    this.paint();
  }

  paint() {
    const { run } = this.tick, frame = run?.frames[this.frame], { scrubber, log } = this.parts;
    const last = run ? run.frames.length - 1 : 0;
    Object.assign(scrubber, { max: last || 1, value: last ? this.frame : 1 });
    scrubber.ariaValueText = frame ? `step ${frame.step}` : "";
    showFrame(this.parts, this.stage, this.tick, frame);
    if (frame) this.charts.show(run, frame, log.checked);
  }

  // Only the run that Python has confirmed has frames, and a busy server sends them when asked.
  whenPlayable(action) {
    const confirmed = this.tick === this.current, { frames } = this.current.run;
    this.asked = confirmed && frames[0] ? null : () => this.whenPlayable(action);
    if (!this.asked) action(frames.length - 1);
    else if (confirmed && this.requested !== this.received.runKey) this.send({ type: "frames" });
  }

  stepBy(count) {
    this.pause();
    this.whenPlayable((last) => {
      this.frame = Math.max(0, Math.min(last, this.frame + count));
      this.paint();
    });
  }

  toggle() {
    if (this.playing) return this.pause();
    this.whenPlayable((last) => {
      if (this.frame === last) this.frame = -1;
      let shown = -Infinity;
      const advance = (now) => {
        if (now - shown >= (this.parts.slow.checked ? SLOW_FRAME_MS : FRAME_MS)) {
          // Keep the remainder, or a 60 Hz screen would round every frame up to 33 ms.
          shown = Math.max(shown + FRAME_MS, now - FRAME_MS / 2);
          this.frame += 1;
          this.paint();
        }
        if (this.frame < last) this.playing = requestAnimationFrame(advance);
        else this.pause();
      };
      Object.assign(this.parts.play, { innerHTML: PAUSE, ariaLabel: "Pause" });
      advance(performance.now());
    });
  }

  pause() {
    cancelAnimationFrame(this.playing);
    this.playing = this.asked = null;
    if (this.parts.play.ariaLabel !== "Play") Object.assign(this.parts.play, { innerHTML: PLAY, ariaLabel: "Play" });
  }
}

export const plots = true;

export default function ({ parentElement, data, setTriggerValue }) {
  viewIn(parentElement, (box) => new Player(box)).update(data, setTriggerValue);
}
