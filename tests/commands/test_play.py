import json
import socket
from urllib.request import ProxyHandler, build_opener

from tests.support import tableside
from webui import server

NO_CAMERA = "99"


def call(address, path, body=None):
    url = address.replace("/?", f"/internal/{path}?")
    data = json.dumps(body).encode() if body else None
    with build_opener(ProxyHandler({})).open(url, data) as response:
        return json.load(response)


def test_with_no_camera_the_page_says_so_and_a_killed_game_resumes(launch, eventually):
    process, address = launch("play", "--camera", NO_CAMERA)
    assert "No camera answers" in eventually(lambda: call(address, "state")["camera"]["problem"])
    state = call(address, "start/lingo", {"players": ["Ann", "Bob"]})
    word = {"do": "TypeWord", "square": [7, 7], "direction": "across", "text": "cat"}
    for command in (word, {"do": "Done"}):
        state = call(
            address, "command", {"revision": state["game"]["revision"], "command": command}
        )
    process.kill()
    process.wait()

    _, address = launch("play", "--camera", NO_CAMERA)
    resumed = call(address, "state")
    assert [player["total"] for player in resumed["game"]["players"]] == [3, 0]
    assert resumed["scene"] == state["scene"]


def test_a_busy_port_gets_one_sentence():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        done = tableside("play", "--port", port, "--no-browser", "--camera", NO_CAMERA)
    assert done.returncode == 1
    assert (
        done.stderr == f"Error: Port {port} is busy: choose another with --port, or leave it out.\n"
    )


def test_a_busy_usual_port_is_passed_over(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        monkeypatch.setattr(server, "USUAL_PORT", busy.getsockname()[1])
        with server.listen(None) as listener:
            assert listener.getsockname() != busy.getsockname()
            assert listener.getsockname()[0] == "127.0.0.1"


def test_a_file_that_is_no_video_gets_one_sentence(tmp_path):
    (tmp_path / "game.mp4").write_bytes(b"junk")
    done = tableside("play", "--camera", tmp_path / "game.mp4", "--port", 0, "--no-browser")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "no photo or video" in done.stderr
