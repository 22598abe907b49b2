// Building the page. Text always goes in as text, never as markup.

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Fill a table body whose first cell in each row is its heading, reusing the cells it has.
export function fillTable(body, columns) {
  const count = columns[0].length;
  if (body.rows.length !== count || body.rows[0]?.cells.length !== columns.length) {
    const cell = (_, j) => (j ? element("td") : element("th", { scope: "row" }));
    body.replaceChildren(...columns[0].map(() => element("tr", {}, ...columns.map(cell))));
  }
  columns.forEach((column, j) => column.forEach((text, i) => setText(body.rows[i].cells[j], text)));
}

// A box that calls `onleave` once it has left the page for good.
class Mounted extends HTMLElement {
  disconnectedCallback() {
    setTimeout(() => this.isConnected || this.onleave(), 1000);
  }
}
if (!customElements.get("lab-box")) customElements.define("lab-box", Mounted);

// The view that lives in `parent`. `make` fills a box and returns it, with a `release` method.
export function viewIn(parent, make) {
  const present = parent.querySelector(":scope > lab-box");
  if (present) return present.view;
  const box = parent.appendChild(element("lab-box"));
  box.view = make(box);
  box.onleave = () => box.view.release();
  return box.view;
}

// A button that goes or moves once pressed, so that a double click would press its successor.
export const once = (action) => (event) => event.detail < 2 && action();
