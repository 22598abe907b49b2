"""Bytes in whatever a spreadsheet saved, as UTF-8."""

import codecs

import chardet

from thetalab.core.base import Refusal

# What spreadsheets save around the world. Left open, detection misreads many short files.
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
CODE_PAGES = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp874"),
    *("gb18030", "big5", "cp932", "cp949"),
)
ENCODINGS = (*UNICODE, *CODE_PAGES)


def as_utf8(content: bytes, encoding: str | None, likely: str | None) -> tuple[bytes, str]:
    """The text and the name of the encoding it had. A `likely` code page rules out the others."""
    if encoding is None:
        among = (*UNICODE, likely) if likely in CODE_PAGES else ENCODINGS
        found = chardet.detect(_telling_part(content), include_encodings=among)
        if found["encoding"] is None:
            raise Refusal("The file is binary, not a table. Save it as CSV or as a workbook.")
        encoding = found["encoding"]
    try:
        name = codecs.lookup(encoding).name
        if name != "ascii" or not content.isascii():
            content = content.decode(name).encode()
    except LookupError:
        raise Refusal(f"“{encoding}” is not a text encoding.") from None
    except ValueError:
        raise Refusal(f"The file is not valid {encoding} text. Choose its encoding.") from None
    return content.removeprefix(codecs.BOM_UTF8).replace(b"\0", b""), name


def _telling_part(content: bytes, size: int = 100_000) -> bytes:
    """The first lines with more than ASCII. A table's digits would drown its few words."""
    parts = (content[start : start + size] for start in range(0, len(content), size))
    lines = next((part for part in parts if not part.isascii()), b"").splitlines(keepends=True)
    return b"".join(line for line in lines if not line.isascii()) or content[:size]
