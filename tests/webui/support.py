def every_route(app):
    for rule in app.url_map.iter_rules():
        path = rule.build({name: "csv" if name == "kind" else 0 for name in rule.arguments})[1]
        for method in rule.methods - {"OPTIONS"}:
            yield method, path


def command(client, kind, /, **details):
    revision = client.get("/internal/state").json["game"]["revision"]
    body = {"revision": revision, "command": {"do": kind, **details}}
    return client.post("/internal/command", json=body)


def play(client, word, square=(7, 7), direction="across"):
    command(client, "TypeWord", square=square, direction=direction, text=word)
    assert command(client, "Done").status_code == 200
