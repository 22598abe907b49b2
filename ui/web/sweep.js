// The runs for every place on the slider. They come after the page, so it need not wait for them.
export const sweeps = new EventTarget();

export default function ({ data }) {
  if (sweeps.setting === data.setting) return;
  Object.assign(sweeps, { setting: data.setting, runs: JSON.parse(data.runs) });
  sweeps.dispatchEvent(new Event("arrived"));
}
