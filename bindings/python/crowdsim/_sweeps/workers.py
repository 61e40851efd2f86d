"""Where runs are done. Each function yields (point, result) as runs finish, in any order."""

import os
import signal
import threading
import time
import uuid
from collections import deque
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, wait
from contextlib import ExitStack
from functools import partial
from itertools import islice
from typing import Any

from .._errors import CrowdError
from .._extras import needs_extra
from .designs import Point
from .runs import Plan, Result, run

Results = Generator[tuple[Point, Result], None, None]

MOST_SUBMITTED = 10_000  # to a scheduler at once, since it keeps a record of each


def on_processes(plan: Plan, points: list[Point], workers: int | None) -> Results:
    # Unlike the standard pool, loky takes lambdas and notebooks' functions, and needs no
    # `if __name__ == "__main__"`.
    with needs_extra("analysis"):
        import loky

    waiting = deque(points)
    while waiting:
        size = min(workers or loky.cpu_count(), len(waiting))
        suspects = yield from _until_a_worker_dies(plan, waiting, size)
        # A death breaks the whole pool, so only running each alone shows which was to blame.
        for point in suspects:
            if (yield from _until_a_worker_dies(plan, deque([point]), 1)):
                yield point, Result([{}], "the worker's process died")


def _until_a_worker_dies(
    plan: Plan, waiting: deque[Point], size: int
) -> Generator[tuple[Point, Result], None, list[Point]]:
    """Takes points from `waiting`, and returns those that were under way at a death."""
    import loky
    from loky.process_executor import TerminatedWorkerError

    pool = loky.ProcessPoolExecutor(size, initializer=_serve, initargs=(os.getpid(),))
    running: dict[Any, Point] = {}
    try:
        while waiting or running:
            while waiting and len(running) < 2 * size:
                future = pool.submit(run, plan, waiting[0])
                running[future] = waiting.popleft()
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                result = future.result()
                yield running.pop(future), result
    except TerminatedWorkerError:
        pass
    finally:
        pool.shutdown(kill_workers=True)
    return list(running.values())


def _serve(parent: int) -> None:
    """Readies a worker. It is for the sweep to stop it at Ctrl-C, but a killed sweep cannot."""

    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # elsewhere a launcher may stand between the two
        threading.Thread(target=end_with_parent, daemon=True).start()


def _key(kind: str) -> str:
    return f"crowdsim-{kind}-{uuid.uuid4().hex}"


def on_cluster(plan: Plan, points: list[Point], cluster: Any) -> Results:
    """The scheduler gives a dead worker's runs to another."""
    with needs_extra("cluster"):
        import distributed

    with ExitStack() as stack:
        client = cluster
        if not isinstance(cluster, distributed.Client):
            client = stack.enter_context(distributed.Client(cluster, set_as_default=False))
        running: dict[Any, Point] = {}
        arrivals = distributed.as_completed(loop=client.loop)
        unsent = iter(points)
        # Sent once. As a task's result, unlike scattered data, it outlives any worker.
        shared = client.submit(lambda: plan, key=_key("plan"))

        def submit(count: int) -> None:
            for point in islice(unsent, count):
                future = client.submit(partial(run, point=point), shared, key=_key("run"))
                running[future] = point
                arrivals.add(future)

        try:
            submit(MOST_SUBMITTED)
            for future in arrivals:
                try:
                    result = future.result()
                except Exception as error:
                    if future.cancelled() or client.status != "running":
                        raise CrowdError(f"the cluster dropped the sweep: {error}") from error
                    result = Result.failure(error)
                yield running.pop(future), result
                submit(1)
        finally:
            if running and client.status == "running":
                client.cancel(list(running))
