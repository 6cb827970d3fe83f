import webbrowser
from threading import Thread

import click

from glifos_web import serving
from glifos_web.app import create_app
from glifos_web.cli.options import instance_option


@click.command()
@instance_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=serving.DEFAULT_PORT,
    show_default=True,
    metavar="N",
    help="The port to serve on; 0 takes any free one.",
)
@click.option("--no-browser", is_flag=True, help="Don't open the dashboard in a browser.")
def serve(instance: str | None, port: int, no_browser: bool) -> None:
    """Start Glifos and open its dashboard."""

    def announce(url: str) -> None:
        click.echo(f"Glifos is ready at {url}")
        click.echo(f"Records are kept in {app.instance_path}. Press Ctrl+C to stop.")
        if not no_browser:
            # Some browsers don't return until they are closed.
            Thread(target=webbrowser.open, args=[url], daemon=True).start()

    with serving.listen(serving.LOOPBACK, port) as listener:
        app = create_app(instance)
        serving.serve(app, listener, announce)
