"""The data picker: a sample or the visitor's own file, which is held in their session alone."""

from dataclasses import dataclass

import streamlit as st

from core.dataset import Dataset
from core.refusal import Refusal
from files.catalogue import SAMPLES, Sample
from files.table import read_table
from present.numbers import listed

from .address import UPLOAD, new_link, publish, restore
from .choices import Bench, Choices
from .memory import forget_everything, remember
from .page import notice


@dataclass(frozen=True)
class Upload:
    name: str
    dataset: Dataset


def choose_data(bench: Bench) -> Choices:
    """Draw the picker, follow a link that the visitor came by, and keep the address current."""
    state = st.session_state
    with st.container(key="messages"):
        if arrival := new_link():
            state["link"] = arrival
            _select_linked_data(arrival.get("data", [bench.sample.slug])[-1])
        if mistake := state.pop("mistyped", None):
            notice(f"{mistake} The setting is unchanged.", "error")
        if state.pop("unsuited", False):
            notice("The start or slice does not fit, so the default stands in.", "warning")
        _read_new_upload()
        sample = _current_sample(bench, bench.sample)
        choices = Choices(bench, _dataset(sample), sample)
        _draw_picker(bench, sample)
        link = state.get("link")
        if link and sample and link.get("data") == [UPLOAD]:
            notice(
                "This link was made with an uploaded file, and links never carry data. "
                "Upload that file again to restore the settings."
            )
            return choices
        if link and (damaged := restore(choices, state.pop("link"))):
            notice(f"The link is damaged, so defaults stand in for: {listed(damaged)}.", "warning")
    publish(choices)
    return choices


def offer_data(default: Sample) -> Sample | None:
    """The picker alone, for a page that fits nothing. Returns the sample, or None for the upload."""
    with st.container(key="messages"):
        _read_new_upload()
    sample = _current_sample(None, default)
    _draw_picker(None, sample)
    return sample


def _select_linked_data(slug: str) -> None:
    if slug == UPLOAD or slug in SAMPLES:
        st.session_state["source"] = slug
    else:
        notice("The link is damaged: it names no known sample, so the default is shown.", "warning")


def _read_new_upload() -> None:
    state = st.session_state
    if "arrived" not in state:
        return
    name, content = state["arrived"]
    try:
        state["upload"] = Upload(name, read_table(content))
    except Refusal as refusal:
        notice(f"Could not read {name}. {refusal}", "error")
    else:
        state["source"] = UPLOAD
        forget_everything()
    state.pop("arrived", None)


def _current_sample(bench: Bench | None, default: Sample) -> Sample | None:
    """None stands for the upload. A sample follows the visitor to pages that have a fit for it."""
    source = st.session_state.get("source")
    if source == UPLOAD and "upload" in st.session_state:
        return None
    sample = SAMPLES.get(source or "", default)
    return sample if sample in _samples_for(bench) else default


def _samples_for(bench: Bench | None) -> list[Sample]:
    return [
        sample
        for sample in SAMPLES.values()
        if bench is None or any(recipe.model == bench.model for recipe in sample.recipes)
    ]


def _dataset(sample: Sample | None) -> Dataset:
    if sample is None:
        upload: Upload = st.session_state["upload"]
        return upload.dataset
    return sample_dataset(sample)


def sample_dataset(sample: Sample) -> Dataset:
    return remember("samples", sample.slug, lambda: read_table(sample.content), len(SAMPLES))


def _draw_picker(bench: Bench | None, shown: Sample | None) -> None:
    state = st.session_state
    titles = {UPLOAD: state["upload"].name} if "upload" in state else {}
    titles |= {sample.slug: sample.title for sample in _samples_for(bench)}
    uploader = f"uploader {state.setdefault('uploads', 0)}"

    def pick() -> None:
        state["source"] = state["picker"]
        state.pop("link", None)

    def receive() -> None:
        if file := state[uploader]:
            state["arrived"] = file.name, file.getvalue()
            state["uploads"] += 1  # A fresh uploader, ready for the next file.

    state["picker"] = shown.slug if shown else UPLOAD
    st.sidebar.selectbox(
        "Data", titles, format_func=titles.__getitem__, key="picker", on_change=pick
    )
    st.sidebar.file_uploader(
        "Upload a CSV file", key=uploader, on_change=receive, label_visibility="collapsed"
    )
