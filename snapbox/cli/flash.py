"""`snapbox flash`"""

import click


@click.command()
@click.option("--port", default="", metavar="PORT", help="The Pico's port, if there are several.")
def flash(port: str) -> None:
    """Put the button board's firmware on a Pico.

    The Pico needs MicroPython first; without it, this says how to get it. Another program's
    main.py stays on the Pico under a new name.
    """
    from snapbox.buttons.pico import install

    target = port or install.only_pico()
    click.echo(f"Copying the firmware to {target}.")
    if kept := install.install(target):
        click.echo(f"The main.py that was there is still on the Pico, as {kept}.")
    click.echo(f"The board has restarted with firmware {install.version_after_restart(port)}.")
