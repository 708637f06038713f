"""The real download, of a small stand-in from a hub on loopback."""

import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from click.testing import CliRunner
from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache
from PIL import Image

from tableside._cli import main
from vision.hub import HubFile
from vision.people import download as module
from vision.people import find_people
from vision.people.download import MODEL, NoModel, download, model_file

FILE, WEIGHTS = "model.safetensors", bytes(range(256)) * 100


class HubReply(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", len(self.server.body))
        self.send_header("ETag", '"weights"')
        self.send_header("X-Repo-Commit", MODEL.revision)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.server.body)

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    monkeypatch.delenv(MODEL.folder_variable, raising=False)
    small = HubFile(FILE, len(WEIGHTS), hashlib.sha256(WEIGHTS).hexdigest())
    monkeypatch.setattr(module, "MODEL", replace(MODEL, files=(small,)))
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    with ThreadingHTTPServer(("127.0.0.1", 0), HubReply) as hub:
        hub.body, hub.status, hub.asked = WEIGHTS, 200, 0
        address = f"http://127.0.0.1:{hub.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        yield hub
        hub.shutdown()


def test_counting_never_starts_a_download(hub):
    with pytest.raises(NoModel, match="tableside people --download"):
        find_people(np.zeros((9, 9, 3), np.uint8))
    assert hub.asked == 0


def test_the_model_is_fetched_once(hub):
    shares = []
    download(shares.append)
    asked = hub.asked
    download()
    assert model_file().read_bytes() == WEIGHTS
    assert (shares[-1], hub.asked) == (1, asked)


def test_a_damaged_model_is_refused_and_fetched_again(hub):
    hub.body = WEIGHTS[::-1]
    with pytest.raises(NoModel, match="damaged"):
        download()
    hub.body = WEIGHTS
    download()
    assert model_file().read_bytes() == WEIGHTS


def test_the_hubs_own_client_finds_the_model():
    download()
    assert try_to_load_from_cache(MODEL.repository, FILE, revision=MODEL.revision) == str(
        model_file()
    )


def test_what_the_hubs_own_client_fetched_is_used_and_mended_in_place(hub, tmp_path):
    hf_hub_download(MODEL.repository, FILE, revision=MODEL.revision)
    assert not module.needs_download()
    model_file().write_bytes(b"damaged")
    with pytest.raises(NoModel, match=r"damaged.*tableside people --download"):
        model_file()
    download()
    assert model_file().read_bytes() == WEIGHTS
    assert not any(p.is_file() and p.read_bytes() == b"damaged" for p in tmp_path.rglob("*"))


def test_a_refusal_by_the_hub_is_named(hub, tmp_path):
    hub.status = 403
    Image.new("RGB", (9, 9)).save(tmp_path / "a.png")
    done = CliRunner().invoke(main, ["people", str(tmp_path / "a.png")])
    assert done.exit_code == 1
    assert "answered with error 403" in done.stderr


def test_a_cache_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    with pytest.raises(NoModel, match="cannot be saved"):
        download()


def test_a_named_folder_is_only_read(hub, tmp_path, monkeypatch):
    monkeypatch.setenv(MODEL.folder_variable, str(tmp_path))
    with pytest.raises(NoModel, match="copy it from"):
        download()
    (tmp_path / FILE).write_bytes(WEIGHTS)
    download()
    assert (model_file(), hub.asked) == (tmp_path / FILE, 0)


def test_the_command_downloads_when_asked_but_not_for_a_mistyped_name(hub):
    assert CliRunner().invoke(main, ["people"]).exit_code == 2
    assert CliRunner().invoke(main, ["people", "no such.png"]).exit_code == 1
    assert hub.asked == 0
    assert CliRunner().invoke(main, ["people", "--download"]).exit_code == 0
    assert model_file().read_bytes() == WEIGHTS
