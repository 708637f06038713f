"""`events`."""

import click


@click.command()
@click.option("--revoke", is_flag=True, help="Shut out every program that has the address.")
def events(revoke: bool) -> None:
    """Print the address at which other programs can follow the games."""
    from scorekeeper.storage.home import home
    from tableside._serving import running_port
    from webui.event_token import EventToken
    from webui.server import USUAL_PORT

    token = EventToken(home())
    if revoke:
        token.revoke()
        click.echo("The address no longer works. Run this without --revoke for a new one.")
    else:
        click.echo(f"http://127.0.0.1:{running_port() or USUAL_PORT}/events?key={token.issued()}")


COMMANDS = (events,)
