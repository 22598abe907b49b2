"""A visitor with no browser, speaking Streamlit's protocol: light enough to run a class of them."""

import json
import time
from contextlib import ExitStack
from typing import Any
from urllib.parse import urlparse

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect


class Visitor:
    def __init__(self, address: str, page: str = "linear") -> None:
        self.address, self.page, self.query, self.serial = address, page, "", 0
        self.http = requests.Session()
        self.http.trust_env = False
        self.http.get(f"{address}/_stcore/health", timeout=60)
        cookies = self.http.cookies.get_dict()
        self.token = cookies["_streamlit_xsrf"]
        self.widgets: dict[str, str] = {}
        self.views: dict[str, tuple[str, dict[str, Any]]] = {}
        """Each script's element, and what it was last sent."""
        self._connect()

    def _connect(self) -> None:
        self.closing, cookies = ExitStack(), self.http.cookies.get_dict()
        connection = connect(
            f"{self.address.replace('http', 'ws', 1)}/_stcore/stream",
            subprotocols=["streamlit", self.token],
            additional_headers={"Cookie": "; ".join(f"{k}={v}" for k, v in cookies.items())},
            max_size=None,
            open_timeout=60,
            proxy=None,
        )
        self.socket = self.closing.enter_context(connection)
        self.rerun()

    def _receive(self) -> ForwardMsg:
        return ForwardMsg.FromString(self.socket.recv(timeout=120))

    def rerun(self, *changes: WidgetState) -> float:
        """The seconds until the page has finished. Raises if it shows an exception."""
        request, started = BackMsg(), time.perf_counter()
        request.rerun_script.page_name, request.rerun_script.query_string = self.page, self.query
        request.rerun_script.widget_states.widgets.extend(changes)
        self.socket.send(request.SerializeToString())
        while True:
            message = self._receive()
            if message.HasField("page_info_changed"):
                self.query = message.page_info_changed.query_string
            if (
                message.HasField("script_finished")
                and message.script_finished == message.FINISHED_SUCCESSFULLY
            ):
                return time.perf_counter() - started
            element = message.delta.new_element
            kind = element.WhichOneof("type")
            if kind == "exception":
                raise RuntimeError("The page showed an exception.")
            if kind in ("text_input", "selectbox", "file_uploader"):
                self.widgets[getattr(element, kind).label] = getattr(element, kind).id
            if kind == "bidi_component":
                sent = json.loads(element.bidi_component.json)
                self.views[sent["view"]] = element.bidi_component.id, sent
            if kind == "html" and "notice error" in element.html.body:
                raise RuntimeError(element.html.body)
            if message.HasField("new_session"):
                self.session = message.new_session.initialize.session_id

    def choose(self, label: str, value: str) -> float:
        return self.rerun(WidgetState(id=self.widgets[label], string_value=value))

    def _trigger(self, view: str, action: object) -> float:
        name = f"$$STREAMLIT_INTERNAL_KEY_{self.views[view][0]}__events"
        events = json.dumps([{"event": "action", "value": action}])
        own = WidgetState(id=self.views[view][0], json_value="{}")
        return self.rerun(own, WidgetState(id=name, json_trigger_value=events))

    def act(self, **action: object) -> float:
        """As the player does."""
        self.serial += 1
        took = self._trigger("player", [action | {"serial": self.serial}])
        assert self.views["player"][1]["answered"] == self.serial
        return took

    def go(self, page: str) -> float:
        self.page, self.query = page, ""
        return self.rerun()

    def reload(self) -> None:
        earlier = self.views["tab"][1]["key"]
        self.closing.close()
        self._connect()
        self._trigger("tab", {"key": earlier, "hadData": True})

    def upload(self, name: str, content: bytes) -> float:
        request = BackMsg()
        request.file_urls_request.request_id = name
        request.file_urls_request.session_id = self.session
        request.file_urls_request.file_names.append(name)
        self.socket.send(request.SerializeToString())
        while not (message := self._receive()).HasField("file_urls_response"):
            pass
        (urls,) = message.file_urls_response.file_urls
        target = self.address + urlparse(urls.upload_url).path
        self.http.put(
            target, files={name: (name, content)}, headers={"X-Xsrftoken": self.token}, timeout=120
        ).raise_for_status()
        state = WidgetState(id=next(v for k, v in self.widgets.items() if k.startswith("Upload")))
        state.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(content), file_id=urls.file_id, file_urls=urls
        )
        return self.rerun(state)
