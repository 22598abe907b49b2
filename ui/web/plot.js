// Plotly, loaded from this server and dressed in the page's theme.

export const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };

let loading;

export function load(address) {
  loading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), {
      src: address, onload: resolve, onerror: reject,
    });
    document.head.append(script);
  });
  return loading;
}

export function themeOf(element) {
  const style = getComputedStyle(element);
  const read = (name) => style.getPropertyValue(`--st-${name}`).trim();
  return { text: read("text-color"), paper: read("background-color"), font: read("font") };
}

export function dressed(layout, theme) {
  const axis = { gridcolor: "rgba(128,128,128,0.18)", linecolor: "rgba(128,128,128,0.5)", showline: true };
  const wall = { ...axis, gridcolor: "rgb(150,150,150)", showbackground: false };
  const template = {
    layout: {
      font: { color: theme.text, family: theme.font, size: 12.5 },
      paper_bgcolor: theme.paper,
      plot_bgcolor: theme.paper,
      xaxis: axis,
      yaxis: axis,
      scene: { xaxis: wall, yaxis: wall, zaxis: wall },
      legend: { bgcolor: "rgba(0,0,0,0)" },
      modebar: { bgcolor: theme.paper, color: "rgb(140,140,140)", activecolor: theme.text },
    },
  };
  // A finger on a chart must scroll the page.
  const still = matchMedia("(any-pointer: coarse)").matches && { dragmode: false };
  return { ...layout, ...still, ...(layout.scene && { scene: { ...layout.scene, ...still } }), template };
}

function downloadButton(filename) {
  const click = (div) => {
    const data = div.data.map((trace) => (trace.legendgroup === "pin" ? { ...trace, showlegend: true } : trace));
    const pins = data.some((trace, k) => trace !== div.data[k]), { width, height } = div._fullLayout;
    const legend = pins ? { x: 1.02, y: 1 } : div.layout.legend;
    Plotly.downloadImage({ data, layout: { ...div.layout, legend } }, { filename, scale: 3, width: width + 160 * pins, height });
  };
  return { name: "download", title: "Download plot as a PNG", icon: Plotly.Icons.camera, click };
}

// Where the pointer is on a chart's axes, and whether that is within them.
export function pointAt(div, { clientX, clientY }) {
  const box = div.querySelector(".nsewdrag").getBoundingClientRect(), { xaxis, yaxis } = div._fullLayout;
  const [across, down] = [clientX - box.left, clientY - box.top];
  const within = (value, most) => Math.max(0, Math.min(most, value));
  const inside = across === within(across, box.width) && down === within(down, box.height);
  return { inside, point: [xaxis.p2d(within(across, box.width)), yaxis.p2d(within(down, box.height))] };
}

// The place among the values of the one that is nearest.
export function nearest(values, wanted) {
  const distances = values.map((value) => Math.abs(value - wanted));
  return distances.indexOf(Math.min(...distances));
}

// The place on the screen of a point on a chart's axes.
export function screenOf(div, [x, y]) {
  const box = div.querySelector(".nsewdrag").getBoundingClientRect(), { xaxis, yaxis } = div._fullLayout;
  return [box.left + xaxis.d2p(x), box.top + yaxis.d2p(y)];
}

export function draw(div, figure, theme, name) {
  return Plotly.react(div, figure.data, dressed(figure.layout, theme), {
    displaylogo: false,
    showSendToCloud: false,
    scrollZoom: false,
    showTips: false,
    // Two quick clicks would otherwise rescale a chart that is being drawn on.
    doubleClick: figure.layout.dragmode === false ? false : "reset",
    modeBarButtons: [[downloadButton(name)]],
  });
}

// Redraw whenever the box changes size. Returns a function that lets the chart go.
export function keepFitted(div) {
  let size = `${div.clientWidth} ${div.clientHeight}`;
  const observer = new ResizeObserver(() => {
    const now = `${div.clientWidth} ${div.clientHeight}`;
    if (now !== size && div.data && div.clientWidth) Plotly.Plots.resize(div);
    size = now;
  });
  observer.observe(div);
  return () => {
    observer.disconnect();
    Plotly.purge(div);
  };
}
