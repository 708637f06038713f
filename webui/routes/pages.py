"""The pages themselves. Which one a visitor gets depends on who it is."""

from flask import Blueprint, Response, render_template, send_from_directory

from referee.core.board import SIDES
from scorekeeper.decks.deck import MOST_CARDS
from scorekeeper.evening.clock import LONGEST, SHORTEST
from scorekeeper.evening.match import MOST_POINTS
from scorekeeper.session import game_files
from scorekeeper.session.devices import CODE_LASTS, TYPED_DIGITS
from scorekeeper.session.names import LONGEST_NAME
from scorekeeper.themes.list_file import LARGEST_LIST
from scorekeeper.words import list_file
from vision.assets import FONTS
from webui.access import WATCHERS, Role, open_to, visitor
from webui.server import LARGEST_UPLOAD
from webui.services import Services


def routes(services: Services) -> Blueprint:
    routes = Blueprint("pages", __name__)

    def page_for(role: Role) -> str:
        return render_template(
            "phone-camera.html" if role == "camera" else "page.html",
            role=role,
            specs=services.manager.specs,
            board_sides=SIDES,
            most_cards=MOST_CARDS,
            largest_theme_list=LARGEST_LIST,
            largest_word_list=list_file.LARGEST_LIST,
            longest_name=LONGEST_NAME,
            largest_upload=LARGEST_UPLOAD,
            largest_game=game_files.MOST_BYTES,
            clock_seconds=(SHORTEST, LONGEST),
            most_points=MOST_POINTS,
            code_minutes=CODE_LASTS // 60,
        )

    @routes.get("/")
    @open_to(*WATCHERS, "camera")
    def page() -> str:
        return page_for(visitor().role)

    @routes.get("/pair")
    @open_to("newcomer", "camera", "remote")
    def pair() -> str:
        """Its script spends the code, so that a preview of the link does not."""
        return render_template("pair.html", digits=None, is_paired=visitor().role != "newcomer")

    @routes.get("/tv")
    @routes.get("/overlay")
    @open_to("newcomer", "tv")
    def television() -> str:
        if visitor().role == "newcomer":
            return render_template("pair.html", digits=TYPED_DIGITS)
        return page_for("tv")

    @routes.get("/internal/games.css")
    @open_to(*WATCHERS)
    def game_styles() -> Response:
        styles = render_template("games.css", specs=services.manager.specs)
        return Response(styles, mimetype="text/css")

    @routes.get("/internal/fonts/<name>")
    @open_to(*WATCHERS, "camera", "newcomer")
    def font(name: str) -> Response:
        return send_from_directory(FONTS, name)

    return routes
