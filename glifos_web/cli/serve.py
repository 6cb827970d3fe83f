import re
import webbrowser
from contextlib import ExitStack
from threading import Thread

import click

from glifos_web import running, serving
from glifos_web.app import create_app
from glifos_web.cli.options import instance_option


def _host_and_port(_context: object, _option: object, text: str | None) -> tuple[str, int] | None:
    if text is None:
        return None
    parts = re.fullmatch(r"((?:[\w-]{1,63}\.)*[\w-]{1,63}):(\d{1,5})", text, re.ASCII)
    if not parts or int(parts[2]) > 65535:
        raise click.BadParameter("write an IPv4 address and a port, such as 192.168.1.20:8643.")
    return parts[1], int(parts[2])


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
@click.option(
    "--join-address",
    callback=_host_and_port,
    metavar="HOST:PORT",
    help="Also open the listener for pupils' devices there; 0.0.0.0 is every address.",
)
def serve(
    instance: str | None, port: int, no_browser: bool, join_address: tuple[str, int] | None
) -> None:
    """Start Glifos and open its dashboard."""

    def announce(url: str) -> None:
        publish(url)
        click.echo(f"Glifos is ready at {url}")
        if devices.address:
            click.echo(f"Devices join at http://{devices.address}/ with the code on the wall.")
        click.echo(f"Records are kept in {app.instance_path}. Press Ctrl+C to stop.")
        if not no_browser:
            # Some browsers don't return until they are closed.
            Thread(target=webbrowser.open, args=[url], daemon=True).start()

    with ExitStack() as stack:
        publish = stack.enter_context(running.alone(instance))
        listener = stack.enter_context(serving.listen(serving.LOOPBACK, port))
        bound = join_address and stack.enter_context(serving.listen_for_devices(*join_address))
        app = create_app(instance)
        devices = serving.add_listener(app, bound)
        stack.callback(devices.close)
        serving.serve(app, listener, announce)
