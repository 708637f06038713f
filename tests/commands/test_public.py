"""What programs may rely on. A line here changes only with an upgrade step in the changelog."""

import inspect
from pathlib import Path

import click
import pytest

import tableside
from tableside._cli import main
from webui.app import create_app
from webui.services import open_services

DOCS = Path(__file__).parents[2] / "docs"
COMMANDS = {
    "play": "--camera= --port= --no-browser",
    "demo": "[lingo|loonacy|peace|rat-slap] --port= --no-browser",
    "shortcut": "",
    "events": "--revoke",
    "read": "PHOTOS... --json --annotate= --tiles= --language=",
    "score": "INPUTS... --json --annotate= --tiles= --game= --language=",
    "theme": "PAIRS --model= --json",
    "deck teach": "NAME PHOTOS... --pictures-per-card= --pack=",
    "deck layout": "standard|german|italian|uno",
    "deck list": "--json",
    "deck rename": "NAME NEW_NAME",
    "deck delete": "NAME",
    "deck export": "NAME FILE",
    "deck import": "FILE [NAME]",
    "cards": "PHOTOS... --deck=! --json",
    "match": "PHOTOS... --deck=! --json",
    "people": "PICTURES... --json",
    "train": "deck|tiles NAME --afresh --length=",
    "tiles new": "NAME --alphabet=",
    "tiles alphabet": "NAME [LETTERS]",
    "tiles list": "",
    "tiles delete": "NAME",
    "examples add": "deck|tiles NAME PHOTOS...",
    "examples drop": "deck|tiles NAME [IDS]... --all",
    "examples export": "deck|tiles NAME FOLDER",
    "examples import": "deck|tiles NAME DATASET",
    "model show": "deck|tiles NAME",
    "model rollback": "deck|tiles NAME --undo",
    "model import": "deck NAME FILE --anyway",
    "doctor": "--camera= --json",
}
API = {
    "read_board": "photo language tiles",
    "read_cards": "photo deck",
    "judge_match": "photo deck",
    "watch": "source game players settings",
    "open_game": "file",
    "BoardReading": "rows unsure confidence cut_off grid_in_doubt",
    "Card": "name pictures corners guess",
    "CardsReading": "cards",
    "MatchReading": "match shared cards doubt",
    "Event": "kind game time scores text player move action points tiles cards rule stands players"
    " winners",
    "SavedGame": "game started players scores winners turns",
    "Turn": "time player text points scores",
}


def leaves(command, path=()):
    if not isinstance(command, click.Group):
        yield " ".join(path), command
    for name, inner in getattr(command, "commands", {}).items():
        yield from leaves(inner, (*path, name))


def usage(parameter):
    if isinstance(parameter, click.Option):
        return parameter.opts[0] + "=" * (not parameter.is_flag) + "!" * parameter.required
    choices = getattr(parameter.type, "choices", None)
    name = "|".join(choices) if choices else parameter.name.upper()
    return (name if parameter.required else f"[{name}]") + "..." * (parameter.nargs < 0)


def test_the_commands_and_their_flags():
    assert {name: " ".join(map(usage, one.params)) for name, one in leaves(main)} == COMMANDS


@pytest.mark.parametrize("name", COMMANDS)
def test_the_manual_gives_each_command_with_all_its_flags(name):
    lines = (DOCS / "commands.md").read_text("utf-8").splitlines()
    given = " ".join(line for line in lines if line.startswith(f"    tableside {name} "))
    flags = [word.rstrip("=!") for word in COMMANDS[name].split() if word.startswith("--")]
    assert given or f"    tableside {name}" in lines
    assert [flag for flag in flags if flag not in given] == []


def test_the_python_api():
    public = {name: getattr(tableside, name) for name in tableside.__all__}
    assert issubclass(public.pop("TablesideError"), Exception)
    assert {
        name: " ".join(inspect.signature(one).parameters) for name, one in public.items()
    } == API
    with pytest.raises(tableside.TablesideError):
        tableside.read_board("no such photo.jpg")


def test_the_pages_are_the_only_public_routes(home):
    with open_services(home) as services:
        app = create_app(services, "token")
        rules = {rule.rule for rule in app.url_map.iter_rules()}
        public = {rule for rule in rules if not rule.startswith(("/internal/", "/static/"))}
        assert public == {"/", "/pair", "/tv", "/overlay", "/events"}
        page = app.test_client().get("/?token=token", follow_redirects=True)
        assert (page.status_code, page.mimetype) == (200, "text/html")
