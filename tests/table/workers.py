"""What the store's tests run in other processes."""

import itertools
import multiprocessing
import os
import signal

from companion.errors import CompanionError
from companion.table import Table, commands
from companion.tracking.proposals import Played
from tests.table.scenes import do, notices, propose, seen

NOBODY = 65534


def context():
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload(["pytest", "companion.table.table"])  # so that starts are quick
    return forks


def spawn(worker, *arguments):
    """Returns the running process, and the end of the pipe that it reports on."""
    reports, sender = context().Pipe(duplex=False)
    process = context().Process(target=worker, args=(sender, *arguments), daemon=True)
    process.start()
    sender.close()
    return process, reports


def result_of(worker, *arguments):
    process, reports = spawn(worker, *arguments)
    with reports:
        result = reports.recv()
    process.join()
    return result


def die_in_first_action(reports, folder, statements):
    """Ends with no clean-up once the action has run this many SQL statements."""
    table, counted = Table.open(folder), itertools.count()
    table.archive._db.execute("PRAGMA cache_spill = 1")  # so that the file is written before the commit
    table.archive._db.set_trace_callback(lambda _: next(counted) == statements and os._exit(9))
    table.run(commands.CancelChallenge())
    os._exit(0)


def open_and_hold(reports, folder):
    with Table.open(folder):
        reports.send("open")
        multiprocessing.Event().wait()


def fill_the_disk(reports, folder, room):
    """Plays with no file allowed to grow past `room` bytes, and then with the limit lifted."""
    import resource

    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    with Table.open(folder) as table:
        unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, unlimited[1]))
        refusal = _refusal(lambda: propose(table, Played(seen(table, "9F AXE", photo=os.urandom(200_000)))))
        while_full = refusal, notices(table), table.game.totals
        resource.setrlimit(resource.RLIMIT_FSIZE, unlimited)
        do(table, commands.Pass)
        reports.send((*while_full, notices(table)))


def lose_permission(reports, folder, while_open):
    """Root may write anywhere, so it becomes an ordinary user first."""
    if os.geteuid() == 0:
        for path in (folder, *folder.iterdir()):
            os.chown(path, NOBODY, NOBODY)
        os.setuid(NOBODY)
    table = Table.open(folder) if while_open else None
    folder.chmod(0o555)
    refusal = _refusal(lambda: do(table, commands.Pass) if table else Table.open(folder))
    folder.chmod(0o755)
    reports.send(refusal)


def _refusal(action):
    try:
        action()
    except CompanionError as error:
        return str(error)
    return None
