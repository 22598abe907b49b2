"""Settings for the whole process, made by one call."""

import os
import sys
import threading
from functools import cache
from typing import Any

from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner_utils.script_run_context import ScriptRunContext

from thetalab.core.base import hold_blas_to_one_thread

from .budget import VARIABLE
from .visits import sweep_for_ever

# What `internals` and `configure` rely on, though Streamlit does not promise it.
PRIVATE_NAMES: list[tuple[Any, str]] = [
    (MultiPartParser, "spool_max_size"),
    (net_util, "get_external_ip"),
    (Runtime, "_get_async_objs"),
    (ScriptRunContext, "is_history_navigation"),
]


@cache
def configure() -> None:
    for owner, name in PRIVATE_NAMES:
        if not hasattr(owner, name):
            raise RuntimeError(
                f"{owner.__name__}.{name} has moved, so Theta Lab cannot keep uploads private "
                "with this version of Streamlit. Install the one in requirements.txt."
            )
    # Uploads over 1 MB are otherwise spooled through a temporary file.
    MultiPartParser.spool_max_size = sys.maxsize
    # Streamlit otherwise asks an outside service for this computer's address, to print it or to
    # judge a connection from another origin.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    # A thread that wants the interpreter gets it within 1 ms, not 5, when another is computing.
    sys.setswitchinterval(0.001)
    hold_blas_to_one_thread()
    threading.Thread(target=sweep_for_ever, name="sweeper", daemon=True).start()


def limit_memory(gigabytes: float) -> None:
    os.environ[VARIABLE] = str(gigabytes)
