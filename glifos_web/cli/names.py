import click


@click.command()
def names() -> None:
    raise NotImplementedError
