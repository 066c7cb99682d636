"""Shows a campaign's progress and news while it runs."""

from typing import TextIO

from reports.records import Summary, is_open
from reports.text import plural, printable

# Some CI systems end a job that is silent for ten minutes.
_LONGEST_SILENCE = 540


class Console:
    """A terminal gets a bar; a log gets a line at growing intervals."""

    def __init__(self, news: TextIO, progress: TextIO) -> None:
        self._news, self._progress = news, progress
        self._next_line = 0.0
        self._bar = None
        if progress.isatty():
            from tqdm import tqdm  # Slow to import, and the workers are waiting to be started.

            layout = "{percentage:3.0f}% |{bar:30}| {desc}"
            self._bar = tqdm(total=1.0, file=progress, leave=False, bar_format=layout, desc="starting")

    def say(self, text: str) -> None:
        if self._bar is not None:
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
        if self._bar is not None:
            self._bar.n = fraction
            self._bar.set_description_str(status)
        elif summary["cases"] and seconds >= self._next_line:
            self._next_line = seconds + min(max(2 * seconds, 2), _LONGEST_SILENCE)
            print(f"{fraction:4.0%} {status}", file=self._progress, flush=True)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
