"""What Streamlit knows about a session but has no public call for."""

from streamlit.runtime import Runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState


def session_id() -> str:
    run = get_script_run_ctx()
    return run.session_id if run else ""


def came_by_history() -> bool:
    """Whether the browser's Back or Forward started this run."""
    run = get_script_run_ctx()
    return bool(run and run.is_history_navigation)


def release_upload(file_id: str) -> None:
    """Streamlit would keep every file that a visitor ever sent until the session ends."""
    run = get_script_run_ctx()
    if run and isinstance(run.uploaded_file_mgr, MemoryUploadedFileManager):
        run.uploaded_file_mgr.remove_file(run.session_id, file_id)


def is_connected(session: str) -> bool:
    return Runtime.exists() and Runtime.instance().is_active_session(session)


def close(session: str) -> None:
    """Streamlit would keep a closed tab's session until some other visitor left."""

    def close_now() -> None:
        if not is_connected(session):
            # The server's loop holds on to the last session that it saw, so empty it too.
            if stored := runtime._session_mgr.get_session_info(session):
                stored.session._session_state = SessionState()
            runtime.close_session(session)

    if Runtime.exists():
        runtime = Runtime.instance()
        runtime._get_async_objs().eventloop.call_soon_threadsafe(close_now)
