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
  return { ...layout, template };
}

export function draw(div, figure, theme, name) {
  return Plotly.react(div, figure.data, dressed(figure.layout, theme), {
    displaylogo: false,
    showSendToCloud: false,
    scrollZoom: false,
    showTips: false,
    modeBarButtons: [["toImage"]],
    toImageButtonOptions: { filename: name, scale: 3 },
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
