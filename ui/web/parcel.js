// What the player is sent after the page, which so need not wait: the frames and the slider's runs.
const latest = {};
export const arrivals = new EventTarget();

// The content of a parcel, if it is the one that was made for this key.
export const opened = (name, key) => (latest[name]?.key === key ? latest[name].content : null);

export default function ({ data: { name, key, content } }) {
  if (opened(name, key)) return;
  latest[name] = { key, content: JSON.parse(content) };
  arrivals.dispatchEvent(new Event("parcel"));
}
