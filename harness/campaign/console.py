"""Shows a campaign's progress and news while it runs."""

from typing import TextIO

from tqdm import tqdm

from reports.formats import printable
from reports.records import Summary, is_open
from reports.tables import plural

_LOG_SECONDS = 10


class Console:
    """A terminal gets a bar; a log gets a line now and then."""

    def __init__(self, news: TextIO, progress: TextIO) -> None:
        self._news, self._progress = news, progress
        self._next_line = 0.0
        self._bar = tqdm(
            total=1.0,
            file=progress,
            disable=not progress.isatty(),
            leave=False,
            bar_format="{percentage:3.0f}% |{bar:30}| {desc}",
            desc="starting",
        )

    def say(self, text: str) -> None:
        self._bar.clear()
        print(printable(text), file=self._news, flush=True)

    def show(self, summary: Summary, fraction: float, workers: int) -> None:
        seconds = summary["search_seconds"]
        status = ", ".join(
            [
                f"{plural(summary['cases'], 'case')} in {seconds:.0f} s",
                plural(sum(map(is_open, summary["findings"])), "finding"),
                plural(workers, "worker"),
            ]
        )
        if not self._bar.disable:
            self._bar.n = fraction
            self._bar.set_description_str(status)
        elif summary["cases"] and seconds >= self._next_line:
            self._next_line = seconds + _LOG_SECONDS
            print(f"{fraction:4.0%} {status}", file=self._progress, flush=True)

    def close(self) -> None:
        self._bar.close()
