"""`play`, `demo` and `shortcut`."""

import os

import click

from scorekeeper.games import games_with_demos

_port = click.option(
    "--port", type=click.IntRange(0, 65535), help="By default 8642, or any other if that is busy."
)
_no_browser = click.option("--no-browser", is_flag=True, help="Only print the page's address.")


@click.command()
@click.option(
    "--camera",
    metavar="SOURCE",
    help="A camera number, webcam:NAME, phone, a video file or a stream URL."
    " By default the one chosen on the page, and until then camera 0.",
)
@_port
@_no_browser
def play(camera: str | None, port: int | None, no_browser: bool) -> None:
    """Referee a game on a local web page."""
    from tableside._serving import serve

    serve(camera, port, open_browser=not no_browser)


@click.command()
@click.argument("game", type=click.Choice(games_with_demos()), required=False)
@_port
@_no_browser
def demo(game: str | None, port: int | None, no_browser: bool) -> None:
    """Watch a rendered game being read and scored."""
    from tableside._serving import serve

    serve(None, port, open_browser=not no_browser, demo=game or games_with_demos()[0])


@click.command()
def shortcut() -> None:
    """Add a launcher with an icon, which starts Tableside with no typing."""
    from scorekeeper.storage.home import home
    from tableside._shortcut import add_launcher

    click.echo(f"Tableside is now {add_launcher(home())}.")
    if os.environ.get("TABLESIDE_HOME"):
        click.echo("It uses TABLESIDE_HOME only if that is set for your whole desktop.", err=True)


COMMANDS = (play, demo, shortcut)
