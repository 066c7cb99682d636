"""Runs NNSmith 0.1's own fuzzing loop in another interpreter, since its dependencies clash with ours."""

import os
import resource
import subprocess
from dataclasses import dataclass
from pathlib import Path

_FUZZ = "from nnsmith.cli.fuzz import main; main()"
# NNSmith was written for Keras 2. It tracks only layers that are a `tf.Module`, and those of Keras 3 are not.
_KERAS_2 = "import sys, tf_keras; sys.modules['keras'] = tf_keras; "


@dataclass(frozen=True)
class Run:
    """One process of NNSmith. Its reports are folders in `root`."""

    root: Path
    log: Path
    status: int
    cpu_seconds: float

    @property
    def cases(self) -> int:
        return self.log.read_text().count("Timing: ")

    @property
    def attempts(self) -> int:
        """The cases that it began, with those that it failed to generate and one that ended it."""
        return self.log.read_text().count("Making testcase with seed")


@dataclass(frozen=True)
class NNSmith:
    python: Path
    out: Path
    model: str
    backend: str

    def prepare(self, name: str) -> Run:
        """Starts it without fuzzing. The first start probes the operators and caches the result."""
        run = self._start(name, "fuzz.time=0")
        if run.status:
            raise RuntimeError(f"NNSmith does not start in {self.python}:\n{run.log.read_text()[-2000:]}")
        return run

    def fuzz(self, seed: int, cpu_seconds: int, *settings: str) -> Run:
        """Fuzzes until it dies, or until the kernel kills it for having used its CPU time."""
        return self._start(f"seed-{seed}", f"fuzz.seed={seed}", *settings, cpu_seconds=cpu_seconds)

    def _start(self, name: str, *settings: str, cpu_seconds: int | None = None) -> Run:
        def limit() -> None:
            if cpu_seconds is not None:
                resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))

        out = self.out.absolute()
        program = _KERAS_2 + _FUZZ if self.model == "tensorflow" else _FUZZ
        command = [str(self.python.absolute()), "-c", program, f"model.type={self.model}"]
        command += [f"backend.type={self.backend}", f"fuzz.root={name}", "hydra.verbose=fuzz", *settings]
        environment = os.environ | {
            "XDG_CACHE_HOME": str(out / "cache"),
            "TF_USE_LEGACY_KERAS": "1",
            "TF_CPP_MIN_LOG_LEVEL": "3",
            "PYTHONDONTWRITEBYTECODE": "",
        }
        log, before = out / f"{name}.log", _children_cpu_seconds()
        with log.open("w") as stream:
            done = subprocess.run(
                command,
                cwd=out,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=stream,
                stderr=stream,
                preexec_fn=limit,
            )
        return Run(out / name, log, done.returncode, _children_cpu_seconds() - before)


def _children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
