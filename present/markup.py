"""Tables as HTML, with every cell escaped."""

from collections.abc import Sequence
from html import escape


def table_html(rows: Sequence[Sequence[str]], label: str) -> str:
    """The first row and the first column are headings."""
    head = "".join(f"<th>{escape(cell)}</th>" if cell else "<td></td>" for cell in rows[0])
    body = ""
    for name, *cells in rows[1:]:
        data = "".join(f"<td>{escape(cell)}</td>" for cell in cells)
        body += f'<tr><th scope="row">{escape(name)}</th>{data}</tr>'
    region = f'<div class="scroll" tabindex="0" role="region" aria-label="{escape(label)}">'
    return f"{region}<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
