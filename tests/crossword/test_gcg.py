import json
from contextlib import closing, suppress
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.core.board import WILDCARD
from referee.core.tile_game import Exchange, GoFirst, Pass, Placement, Tile
from referee.games.crossword.rules import CROSSWORD
from referee.games.crossword.state import Adjust, Finish, Settings
from scorekeeper.errors import Refused
from scorekeeper.games.crossword import exporting, gcg, importing
from scorekeeper.layouts.board.amending import Correct
from scorekeeper.layouts.board.table import Notes
from scorekeeper.session import notations
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Entry, Log
from scorekeeper.session.names import tidy_names
from scorekeeper.words.editions import built_in
from tests.crossword.support import GAME
from tests.support import open_manager, tableside
from webui.present.past import rehearse

POINTS = [18, 0, 28, 5, 14, -14, 0, 5]


def read(text, code="en", encoding="utf-8"):
    return importing.replayed(gcg.parsed(text.encode(encoding)), built_in()[code])


def session_of(settings, actions):
    log = Log(CROSSWORD, CROSSWORD.start(settings))
    return GameSession(log.plus(Entry("", (log.appending(*actions),))), Notes(), None)


def test_points_come_from_the_tiles_and_not_from_the_file(tmp_path):
    (path := tmp_path / "game.gcg").write_text(GAME.replace("+18", "+99"))
    done = tableside("score", path, "--game", "crossword", "--language", "en", "--json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [line["points"] for line in lines] == POINTS
    assert (lines[2]["plays"], lines[5]["removed"]) == (["QUIrES"], [[6, 9], [8, 9]])
    assert "2 tiles taken back: -14" in tableside("score", path, "--game", "crossword").stdout


def test_the_command_names_what_is_wrong(tmp_path):
    (path := tmp_path / "game.gcg").write_text(GAME + "oops")
    done = tableside("score", path, tmp_path / "lost.gcg", "--game", "crossword", "--json")
    errors = [json.loads(line)["error"] for line in done.stdout.splitlines()]
    assert (done.returncode, errors[0][:7], errors[1][:19]) == (1, "Line 13", "It cannot be opened")
    assert "--game crossword" in tableside("score", path).stderr
    assert "en, de" in tableside("score", path, "--game", "crossword", "--language", "xx").stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "iso-8859-1"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_usual_encoding_and_line_ending(encoding, newline):
    text = "#player1 zoé Zoé\n#player2 b B\n>zoé: BÄR 8H BÄR +20 20\n>b: ?L H8 .öL +5 5\n"
    game = read(text.replace("\n", newline), "de", encoding)
    assert (game.settings.players, game.disagreements) == (("Zoé", "B"), [])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("hello", "neither a header"),
        (">ann: A 8H", "no move"),
        (">cy: A - +0 0", "names cy"),
        (">ann: A 1N ABC +0 0", "off the board"),
        (">ann: A 0A AB +0 0", "off the board"),
        (">ann: A 1A A.C +0 0", "not there"),
        (">ann: A 8G AXE +0 0", "X where the board has G"),
        (">ann: A 1A ÄB +0 0", "has no Ä"),
        (">ann: A -- -0 0", "just made"),
        (">ann: A 8H ... +0 0", "at least one tile"),
        ("#player1 cy Cy", "second time"),
    ],
)
def test_a_bad_line_is_named_by_its_number(line, reason):
    with pytest.raises(Refused, match=f"^Line 13.*{reason}"):
        read(GAME + line)


def test_a_file_past_the_limits_is_refused():
    with pytest.raises(Refused, match="kB at most"):
        gcg.parsed(bytes(gcg.MOST_BYTES + 1))
    with pytest.raises(Refused, match=f"Line {gcg.MOST_MOVES + 1} is past"):
        gcg.parsed(b">a: A - +0 0\n" * (gcg.MOST_MOVES + 1))


_WORDS = [
    *GAME.split(),
    *"\n" * 9,
    "(QZ)",
    "(time)",
    "-0",
    "[CH]",
    "|",
    "?",
    "O15",
    "#player3",
    "İ",
]


@settings(max_examples=300, deadline=None)
@given(
    st.lists(
        st.tuples(st.integers(0, 99), st.sampled_from(_WORDS) | st.text(max_size=4)), max_size=4
    ),
    st.binary(max_size=3),
)
def test_any_damage_is_refused_in_words_or_gives_a_game_that_can_be_shown(changes, tail):
    words = (GAME + ">bob: (AE) +4 10\n").replace("\n", " \n ").split(" ")
    for place, word in changes:
        words[place % len(words)] = word
    with TemporaryDirectory() as home, closing(open_manager(Path(home))) as manager:
        game_id, notation = None, manager.specs["crossword"].notation
        with suppress(Refused):
            game_id = notations.bring_in(manager, notation, " ".join(words).encode() + tail, "It")
        assert manager.saved_ids() == [game_id] * (game_id is not None)
        if game_id is not None:
            rehearse(manager.saved(game_id))


@st.composite
def games(draw):
    """Any moves that GCG can hold, in any edition, between players with any names."""
    edition = draw(st.sampled_from(list(built_in().values())))
    name = st.text(st.characters(categories=("L", "N", "P", "Zs")), max_size=8)
    typed = draw(st.lists(name, min_size=2, max_size=4))
    names = tidy_names(f"{text}{number}" for number, text in enumerate(typed))
    rules = Settings(names, edition, doubles_racks=draw(st.booleans()))
    state, seats = CROSSWORD.start(rules), st.integers(0, len(names) - 1)
    letters, actions = st.sampled_from(rules.alphabet), []
    for kind in ("first", *draw(st.lists(st.sampled_from("lllwpxc"), max_size=12))):
        if kind in "lw":
            row, col = draw(st.sampled_from(list(product(range(15), repeat=2))))
            line = [(row, c) for c in range(col, 15)]
            line = [square[::-1] for square in line] if draw(st.booleans()) else line
            free = [s for s in line if s not in state.board.letters][: draw(st.integers(1, 7))]
            blank = draw(st.integers(0, 9))
            tiles = tuple(
                Tile(s, WILDCARD, told=True, stands_for=draw(letters))
                if place == blank
                else Tile(s, draw(letters), told=True)
                for place, s in enumerate(free)
            )
            action = (
                Placement(tiles, struck="turn-lost" if kind == "w" else None) if free else Pass()
            )
        else:
            bonus = Adjust(draw(seats), 5, "challenge")
            action = {"first": GoFirst(draw(seats)), "p": Pass(), "x": Exchange(), "c": bonus}[kind]
        actions.append(action)
        state = CROSSWORD.apply(state, action).state
    if draw(st.booleans()):
        out, rack = (
            draw(st.none() | seats),
            st.lists(letters | st.just(WILDCARD), min_size=1, max_size=7),
        )
        actions.append(
            Finish(tuple(() if s == out else tuple(draw(rack)) for s in state.seated), out)
        )
    return session_of(rules, actions)


def story(state):
    turns = [(state.players[t.seat], t.kind, t.tiles, t.score, t.struck) for t in state.turns]
    return turns, dict(zip(state.players, state.totals, strict=True)), state.left is None


@settings(max_examples=150, deadline=None)
@given(games())
def test_an_exported_game_comes_back_as_it_was(session):
    game = importing.replayed(gcg.parsed(exporting.written(session)), session.log.state.edition)
    assert game.disagreements == []
    assert story(session_of(game.settings, game.actions).log.state) == story(session.log.state)


def test_the_export_has_a_rack_on_every_line_and_says_what_it_made_up(players):
    players.begin(("Ann Lee", "Bob"), edition="es").play(7, 7, "across", "CH*S")
    players.press("Exchange")
    assert exporting.written(players.session).decode().splitlines()[4:] == [
        "#tile-distribution spanish",
        ">Ann_Lee: ?[CH]S 8H [CH]aS +12 12",
        "#note A blank was never named, so its letter here is a stand-in.",
        ">Bob: A -A +0 0",
    ]
    players.do(Correct((0, 0), "E", turn=1))
    with pytest.raises(Refused, match="cannot hold turn 1"):
        exporting.written(players.session)


def test_the_page_imports_a_game_in_its_own_edition_carries_on_and_exports_it(host):
    text = "#player1 a A\n#player2 b B\n>a: WY 8H WY +26 26\n>b: O H8 .O +99 99\n"
    game = host.post("/internal/game-record?label=club.GCG", data=text).json
    assert (game["scores"], game["notation"]) == ([26, 5], ".gcg")
    state = host.post(f"/internal/games/{game['id']}/open", json={}).json
    assert "Line 4 of the file claims 99 points. By the" in state["game"]["notices"][0]["text"]
    assert state["game"]["mover"] == 0
    assert ">B: O H8 .O +5 5" in host.get(f"/internal/games/{game['id']}/record").text
    refusal = host.post("/internal/game-record?label=x.gcg", data=text + "?").json["error"]
    assert refusal.startswith("x.gcg cannot be imported. Line 5")
