"""An engine in a process of its own, so that its memory, crashes and hangs are its own too."""

import contextlib
import multiprocessing
import os
import signal
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from bench.engines import Contender
from bench.engines.base import Execution, Tables

STOP_TIMEOUT_SECONDS = 20


@dataclass(frozen=True)
class Failure:
    reason: str


def serve(contender: Contender, tables: Tables, pipe: Connection) -> None:
    """Sends None when ready, then answers each query. The first failure is the last message."""
    os.setpgid(0, 0)  # servers and JVMs join this group, and are ended with it
    try:
        engine = contender.start(tables)
        pipe.send(None)
        with contextlib.suppress(EOFError):
            while True:
                pipe.send(engine.execute(pipe.recv()))
        engine.close()
    except BaseException as error:  # a Rust panic is not an Exception
        pipe.send(Failure(" ".join(f"{type(error).__name__}: {error}".split())))


class Worker:
    """Starts its engine when first needed, and afresh after a failure."""

    def __init__(self, contender: Contender, tables: Tables, timeout_seconds: float) -> None:
        self._contender = contender
        self._tables = tables
        self._timeout_seconds = timeout_seconds
        self._process: BaseProcess | None = None

    def execute(self, sql: str) -> Execution | Failure:
        if self._process is None and (failure := self._start()):
            return failure
        self._pipe.send(sql)
        reply = self._receive()
        assert reply is not None
        return reply

    def close(self) -> None:
        if self._process is not None:
            self._pipe.close()
            self._process.join(STOP_TIMEOUT_SECONDS)
            self._kill()

    def _start(self) -> Execution | Failure | None:
        context = multiprocessing.get_context("spawn")
        self._pipe, their_end = context.Pipe()
        arguments = (self._contender, self._tables, their_end)
        self._process = context.Process(target=serve, args=arguments)
        self._process.start()
        their_end.close()
        return self._receive()

    def _receive(self) -> Execution | Failure | None:
        reply: Execution | Failure | None = Failure(f"no answer in {self._timeout_seconds:g} s")
        try:
            if self._pipe.poll(self._timeout_seconds):
                reply = self._pipe.recv()
        except (EOFError, ConnectionError):
            reply = Failure("the engine's process died")
        if isinstance(reply, Failure):
            self._kill()
        return reply

    def _kill(self) -> None:
        assert self._process is not None and self._process.pid is not None
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()  # it may not have made its group yet
        self._process.join()
        self._process = None
