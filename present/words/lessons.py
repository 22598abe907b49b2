"""The lessons' prose, from `lessons.md`: a heading `# slug | title`, then an optional `##` part."""

import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Text:
    title: str
    body: str
    aside_title: str
    aside: str


def _parse(document: str) -> dict[str, Text]:
    texts = {}
    for section in re.split(r"^# ", document, flags=re.MULTILINE)[1:]:
        heading, _, rest = section.partition("\n")
        slug, title = heading.split(" | ")
        body, _, folded = rest.partition("\n## ")
        aside_title, _, aside = folded.partition("\n")
        texts[slug] = Text(title, body.strip(), aside_title, aside.strip())
    return texts


TEXTS = _parse(Path(__file__).with_suffix(".md").read_text(encoding="utf-8"))
