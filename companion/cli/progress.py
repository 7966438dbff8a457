"""The progress bar for long work. It goes to standard error, and only to a terminal."""

from rich.console import Console
from rich.progress import Progress


def progress_bar() -> Progress:
    console = Console(stderr=True)
    # Results that are piped elsewhere must stay on standard output.
    return Progress(
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=Console().is_terminal,
    )
