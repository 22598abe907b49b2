"""An uploader that hands its file over and is then ready for the next."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx


def offer_upload(label: str, receive: Callable[[str, bytes], None], labelled: bool = True) -> None:
    """`receive` gets the file's name and content."""
    state, counter = st.session_state, f"{label} count"
    key = f"{label} {state.setdefault(counter, 0)}"

    def take() -> None:
        if file := state[key]:
            state[counter] += 1
            receive(file.name, file.getvalue())
            # Streamlit would keep every file that a visitor ever sent until the session ends.
            run = get_script_run_ctx()
            if run and isinstance(run.uploaded_file_mgr, MemoryUploadedFileManager):
                run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)

    st.sidebar.file_uploader(
        label, key=key, on_change=take, label_visibility="visible" if labelled else "collapsed"
    )
