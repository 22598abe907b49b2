// The player's fixed markup. Parts are found by data-part.

const icon = (path) => `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${path}"/></svg>`;

export const PLAY = icon("M4 2l10 6-10 6z");
export const PAUSE = icon("M3 2h4v12H3zM9 2h4v12H9z");

export const TEMPLATE = `
<div class="verdict" data-part="verdict" tabindex="-1">
  <p role="status"><strong data-part="headline"></strong> <span data-part="reason"></span></p>
  <div data-part="fixes"></div>
</div>
<div class="doubts" data-part="doubts"></div>
<p class="quiet rows" data-part="rows"></p>
<p class="standing"><span data-part="standing"></span> <button class="link" data-part="evaluate">Evaluate</button></p>

<div class="rate">
  <div class="value">
    <span class="alpha">α = <output data-part="alpha" aria-live="off"></output></span>
    <button data-part="automatic" title="Let Theta Lab choose α">automatic</button>
  </div>
  <div class="track">
    <input type="range" aria-label="Learning rate" min="0" step="1" data-part="slider">
    <div class="zones" data-part="zones" aria-hidden="true"></div>
  </div>
  <p data-part="forecast"></p>
</div>

<div class="charts" data-part="charts">
  <figure>
    <figcaption><span data-part="fitTitle"></span>
      <button class="link" data-part="turn">Turn</button>
      <button class="link" data-part="draw"></button>
    </figcaption>
    <div class="plot" data-part="fit"></div>
    <div class="pen" data-part="pen" hidden>
      <span data-part="palette" role="radiogroup" aria-label="Class of a new point"></span>
      <span class="quiet">Click to add or remove; drag to move.</span>
    </div>
    <p class="lost" data-part="lost" hidden></p>
    <p class="quiet" data-part="fitNote"></p>
  </figure>
  <figure>
    <figcaption>Cost at each step
      <label><input type="checkbox" data-part="log"> Log gap</label>
    </figcaption>
    <div class="plot" data-part="cost"></div>
  </figure>
  <figure>
    <figcaption><span data-part="contoursTitle"></span>
      <button class="link" data-part="origin">Start from 0</button>
    </figcaption>
    <div class="plot" data-part="contours" tabindex="0" role="group" aria-label="Contours. Arrow keys move the start."></div>
    <div class="slice" data-part="slice">
      <select aria-label="Slice: horizontal axis" data-part="across"></select>
      <select aria-label="Slice: vertical axis" data-part="up"></select>
    </div>
    <p class="quiet"><span data-part="contoursNote"></span> Click to start there.</p>
  </figure>
</div>

<div class="playback"><div class="transport">
  <button class="icon" aria-label="Back" title="Back (←)" data-part="back">${icon("M3 2h2v12H3zM14 2v12L6 8z")}</button>
  <button class="icon main" aria-label="Play" title="Play or pause (space)" data-part="play">${PLAY}</button>
  <button class="icon" aria-label="Step" title="Step (→)" data-part="step">${icon("M11 2h2v12h-2zM2 2v12l8-6z")}</button>
  <input type="range" aria-label="Iteration" min="0" step="1" data-part="scrubber">
  <span class="position" data-part="position"></span>
</div><div class="pinning">
  <label><input type="checkbox" data-part="slow"> Slow</label>
  <button data-part="pin" title="Overlay this α, scaling and update rule">Pin this run</button>
  <button data-part="ladder" title="Pin α = …, 0.01, 0.03, 0.1, …">Pin the α ladder</button>
</div></div>
<div class="pins" data-part="pins"></div>

<div class="numbers" data-part="numbers">
  <div class="scroll" tabindex="0" role="region" aria-label="Coefficients">
    <table>
      <thead><tr data-part="classes"></tr><tr data-part="methods">
        <th><span data-part="units"></span> <label><input type="checkbox" data-part="scaled"> Scaled θ</label></th>
      </tr></thead>
      <tbody data-part="theta"></tbody>
    </table>
  </div>
  <div class="equations">
    <p class="descent" data-part="equation"></p>
    <p class="exact" data-part="exactEquation"></p>
    <p class="quiet" data-part="why"></p>
  </div>
  <table class="scores">
    <thead><tr><th>Fit</th><th class="descent">Gradient descent</th><th class="exact" data-part="exactName"></th></tr></thead>
    <tbody data-part="scores"></tbody>
  </table>
  <details data-part="arithmetic">
    <summary>The arithmetic of this step</summary>
    <div class="scroll" tabindex="0" role="region" aria-label="Arithmetic">
      <table>
        <thead><tr><th data-part="arithmeticStep"></th><th>θ</th><th data-part="update"></th><th data-part="move"></th><th data-part="next"></th></tr></thead>
        <tbody data-part="sums"></tbody>
      </table>
    </div>
  </details>
</div>`;
