"""What one action costs the server, in a game of 25 plays, with no page open, one, and 32."""

import http.client
import multiprocessing
import statistics
import tempfile
import time
from multiprocessing.connection import Connection
from pathlib import Path

import click

from benchmarks.store import fill
from companion.table import Table
from companion.web import create_app
from companion.web.network.server import Listener


def serve(folder: Path, asker: Connection) -> None:
    """Answers each message with its CPU time, so that the pages' own work is not counted."""
    with Table.open(folder) as table, Listener(create_app(table), "127.0.0.1", 0) as listener:
        asker.send(listener.port)
        while asker.recv():
            asker.send(time.process_time())


def next_state(page: http.client.HTTPResponse) -> None:
    while not page.readline().startswith(b'data: {"serial"'):
        pass


def ask(port: int, method: str, path: str) -> http.client.HTTPResponse:
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request(method, path)
    response = connection.getresponse()
    assert response.status == 200
    return response


@click.command()
@click.option("--runs", default=100, show_default=True, help="Each figure is the median of this many.")
def main(runs: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        fill(Path(name), 1, 1000)
        server, end = multiprocessing.Pipe()
        process = multiprocessing.Process(target=serve, args=(Path(name), end), daemon=True)
        process.start()
        port = server.recv()

        def cpu() -> float:
            server.send(True)
            return float(server.recv())

        pages: list[http.client.HTTPResponse] = []
        for count in (0, 1, 32):
            while len(pages) < count:
                pages.append(ask(port, "GET", "/api/events"))
                next_state(pages[-1])
            costs = []
            for run in range(runs):
                before = cpu()
                ask(port, "POST", "/api/game/undo" if run % 2 else "/api/game/pass").read()
                for page in pages:
                    next_state(page)
                costs.append(cpu() - before)
            click.echo(
                f"{count:2} pages: {1000 * statistics.median(costs):5.1f} ms of the server's CPU an action"
            )
        server.send(False)
        process.join()


if __name__ == "__main__":
    main()
