from tests.webui.support import command, play


def poll(client, last=None):
    tags = [pair.partition("=")[2] for pair in last.headers["Parts"].split()] if last else ["none"]
    having = {"Known-Parts": " ".join(tags), "If-None-Match": last.headers["ETag"] if last else ""}
    return client.get("/internal/state", headers=having)


def test_a_poll_carries_only_the_parts_that_have_changed(host):
    play(host, "CAT")
    whole, first = host.get("/internal/state").json, poll(host)
    assert first.json["history"] == whole["scene"].pop("history")
    assert first.json["scene"] == whole["scene"]
    assert poll(host, first).status_code == 304
    host.post("/internal/pairing", json={"role": "tv"})
    assert (second := poll(host, first)).json.keys() == {"devices", "invitation"}
    command(host, "PassTurn")
    assert poll(host, second).json.keys() >= {"game", "history"}
