"""Two habits of the server that no setting turns off."""

import sys

from starlette.formparsers import MultiPartParser
from streamlit import net_util


def keep_private() -> None:
    # Uploads over 1 MB are otherwise spooled through a temporary file.
    MultiPartParser.spool_max_size = sys.maxsize
    # Streamlit otherwise asks an outside service for this computer's address, to print it or to
    # judge a connection from another origin.
    net_util.get_external_ip = _unknown  # type: ignore[assignment]


def _unknown() -> None:
    return None
