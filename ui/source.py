"""The data picker, on every page: a sample, or the visitor's own file."""

import streamlit as st

from core.refusal import Refusal
from files.reading import Reading
from present.numbers import listed

from .address import new_link, publish, reading_of, restore
from .choices import LINEAR, Bench, Choices
from .page import notice
from .tables import SAMPLE_SOURCES, UPLOAD, Source, adopt, own_sources, propose, settle_proposal
from .uploads import offer_upload


def choose_data(bench: Bench) -> Choices:
    """Draw the picker, follow a link that the visitor came by, and keep the address current."""
    state = st.session_state
    state["bench"] = bench
    state.pop("saved model", None)
    with st.container(key="messages"):
        if arrival := new_link(bench):
            state["link"] = arrival
            _select_linked_data(bench, arrival.get("data", [bench.sample.slug])[-1])
        source = _pick(bench, bench)
        link = state.get("link")
        if link and source.key in SAMPLE_SOURCES and link.get("data") == [UPLOAD]:
            notice(
                "This link was made with an uploaded file, and links never carry data. "
                "Upload that file again to restore the settings."
            )
            return Choices(bench, source)
        if link:
            damaged = _restore_reading(source, link)
            if damaged := damaged + restore(Choices(bench, source), link):
                notice(
                    f"The link is damaged, so defaults stand in for: {listed(damaged)}.", "warning"
                )
            del state["link"]
    choices = Choices(bench, source)
    publish(choices)
    return choices


def offer_data() -> Choices:
    """The picker, for a page that works on whichever model was fitted last."""
    bench: Bench = st.session_state.get("bench", LINEAR)
    with st.container(key="messages"):
        source = _pick(bench, None)
    last = Choices(bench, source)
    return last if bench.suits(source) and last.targets else Choices(LINEAR, source)


def _pick(bench: Bench, only_for: Bench | None) -> Source:
    """A sample follows the visitor only to the pages that have a fit for it."""
    state = st.session_state
    for text in state.pop("complaints", []):
        notice(text, "warning")
    settle_proposal()
    samples = {k: s for k, s in SAMPLE_SOURCES.items() if only_for is None or only_for.suits(s)}
    sources = own_sources() | samples
    source = sources.get(state.get("source", ""), SAMPLE_SOURCES[bench.sample.slug])
    _draw_picker(sources, source)
    return source


def _select_linked_data(bench: Bench, slug: str) -> None:
    if slug == UPLOAD:
        if st.session_state.get("source") not in own_sources():
            st.session_state["source"] = UPLOAD
    elif slug in SAMPLE_SOURCES and bench.suits(SAMPLE_SOURCES[slug]):
        st.session_state["source"] = slug
    else:
        notice("The link is damaged: this page has no such sample, so it shows its own.", "warning")


def _restore_reading(source: Source, link: dict[str, list[str]]) -> list[str]:
    try:
        reading = reading_of(link)
        if reading != source.reading:
            adopt(source, reading)
    except (Refusal, ValueError, OverflowError):
        return ["how the file is read"]
    return []


def _draw_picker(sources: dict[str, Source], shown: Source) -> None:
    state = st.session_state

    def pick() -> None:
        state["source"] = state["picked"] = state["picker"]
        state.pop("link", None)
        state.pop("rejected", None)
        state.pop("saved model", None)

    def receive(name: str, content: bytes) -> None:
        propose(Source(UPLOAD, name, content), Reading())

    state["picker"] = shown.key
    st.sidebar.selectbox(
        "Data", sources, format_func=lambda key: sources[key].name, key="picker", on_change=pick
    )
    offer_upload("Upload a CSV file or a workbook", receive, labelled=False)
