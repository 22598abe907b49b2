"""What a table's columns are called, given the row of its header."""

import unicodedata

from .records import Record, is_value


def heading_cells(records: list[Record], header: int, body: list[Record]) -> list[str]:
    cells = list(records[header - 1].cells)
    if records[header - 1].is_comment:
        cells[0] = cells[0].lstrip("#/% ")
        cells = cells if cells[0] or len(cells) <= len(body[0].cells) else cells[1:]
    # R writes row names with no heading of their own.
    whole = body[:-1] or body
    if all(len(r.cells) == len(cells) + 1 for r in whole) and any(r.cells[-1] for r in whole):
        firsts = [record.cells[0] for record in whole]
        # An unquoted 120,000 makes one cell too many as well, but its rows do not start with names.
        counted = firsts[:3] == ["1", "2", "3"][: len(firsts)]
        if len(set(firsts)) == len(firsts) and (counted or not any(map(is_value, firsts))):
            cells.insert(0, "")
    above = records[header - 2] if header > 1 else None
    if above and len(above.filled) > 1 and len(above.cells) == len(cells):
        # In a header of two rows, a name that spans both stands in the upper one.
        cells = [own or upper for own, upper in zip(cells, above.cells, strict=True)]
    return cells


def distinct_names(cells: list[str]) -> tuple[list[str], list[str]]:
    given = [unicodedata.normalize("NFC", cell).replace("\r\n", "\n") for cell in cells]
    taken, names, renamed = set(given), dict[str, None](), []
    for j, name in enumerate(given):
        if not name or name in names:
            stem, k = name or f"unnamed {j + 1}", int(bool(name))
            while (fresh := f"{stem}.{k}" if k else stem) in taken:
                k += 1
            renamed += [fresh] if name else []
            name = fresh
            taken.add(name)
        names[name] = None
    return list(names), renamed
