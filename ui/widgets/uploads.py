"""An uploader that hands its file over and is then ready for the next."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from thetalab.core.base import NoRoom
from thetalab.ui.server.budget import grant
from thetalab.ui.server.internals import release_upload, session_id
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.state import File

from .session import do, visit


def offer_upload(label: str, receive: Callable[[File], None], labelled: bool = True) -> None:
    state, counter = st.session_state, f"{label} count"
    # After a restart the browser still holds the last session's uploaders, with their files.
    key = f"{label} {state.setdefault(counter, 0)} {session_id()}"

    def take() -> None:
        # A slow browser may send again a file that has been taken and released.
        if isinstance(file := state[key], UploadedFile):
            state[counter] += 1
            try:
                # However small, since a table stays.
                grant(visit(), 0)
                receive(File(file.name, file.getvalue()))
            except NoRoom:
                do(
                    actions.say,
                    f"The server's memory is full, so {file.name} was not opened. Try again later.",
                    "error",
                )
            release_upload(file.file_id)

    st.file_uploader(
        label, key=key, on_change=take, label_visibility="visible" if labelled else "collapsed"
    )
