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
