def command(client, kind, /, **details):
    revision = client.get("/internal/state").json["game"]["revision"]
    body = {"revision": revision, "command": {"do": kind, **details}}
    return client.post("/internal/command", json=body)


def play(client, word, square=(7, 7), direction="across"):
    command(client, "TypeWord", square=square, direction=direction, text=word)
    assert command(client, "Done").status_code == 200
