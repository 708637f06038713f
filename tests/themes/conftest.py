import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from scorekeeper.themes.download import DEBERTA_LAYERS, DEBERTA_WORDS, MODEL, download
from scorekeeper.themes.judge import Judge


@pytest.fixture(autouse=True)
def no_named_folder(monkeypatch):
    monkeypatch.delenv(MODEL.folder_variable, raising=False)


@pytest.fixture(scope="session")
def model(request):
    """The real model, downloaded once into pytest's cache."""
    folder = request.config.cache.mkdir("theme-judge")
    download(folder, lambda share: None)
    return folder


@pytest.fixture(scope="session")
def judge(model):
    return Judge(model)


class Hub(ThreadingHTTPServer):
    """Stands in for the model hub. `files` holds what it serves, and `asked` what was wanted."""

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), HubReply)
        self.files, self.asked, self.cut_after = files, [], None
        self.resumes, self.sent = True, 0


class HubReply(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.rpartition("/")[2]
        self.server.asked.append(name)
        if name not in self.server.files:
            self.send_error(404)
            return
        wanted = self.headers["Range"] if self.server.resumes else None
        first, _, last = (wanted or "bytes=0-").removeprefix("bytes=").partition("-")
        body = memoryview(self.server.files[name])[int(first) : int(last) + 1 if last else None]
        self.send_response(206 if wanted else 200)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.server.sent += len(body[: self.server.cut_after])
        with suppress(ConnectionError):  # The client hangs up once it has the part that it wants.
            self.wfile.write(body[: self.server.cut_after])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(model, monkeypatch):
    files = {file.name: file.path_in(model).read_bytes() for file in MODEL.files}
    words, layers = files.pop(DEBERTA_WORDS.name), files.pop(DEBERTA_LAYERS.name)
    files[DEBERTA_WORDS.on_hub] = words.ljust(DEBERTA_LAYERS.start) + layers
    with Hub(files) as hub:
        address = f"http://127.0.0.1:{hub.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setenv("HF_ENDPOINT", address)
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        yield hub
        hub.shutdown()
