import sys
from contextlib import suppress
from itertools import count
from types import SimpleNamespace

from harness.campaign.cpu import uncounted_seconds
from harness.campaign.messages import decode
from harness.campaign.worker import CampaignWorker


def fails_always(number, tally, deadline):
    tally.tables["totals"]["cases"] += 1
    return {"first_case": number}


def search_interrupted_at(step):
    """The reports of three cases, with Ctrl-C before that line of Python; None if there are fewer lines."""
    sent, lines, tracer = [], count(), sys.gettrace()
    worker = CampaignWorker(sent.append)
    worker._searcher = SimpleNamespace(test=fails_always, prepare=lambda numbers: None, prepared={})

    def interrupt(frame, event, argument):
        # Unlike a signal, a tracer can raise between a `with` block and the release of its lock.
        if frame.f_code is uncounted_seconds.__code__:
            return None
        if event == "line" and next(lines) == step:
            raise KeyboardInterrupt
        return interrupt

    with suppress(KeyboardInterrupt):
        sys.settrace(interrupt)
        try:
            worker._search([0, 3], seconds=60)
        finally:
            sys.settrace(tracer)
        return None
    return [decode(message)[1] for message in sent if isinstance(message, str)]


def test_wherever_ctrl_c_falls_only_whole_cases_are_reported(monkeypatch):
    # Python drops an exception that is raised in a callback of the collector, and with it the tracer.
    monkeypatch.setattr("harness.campaign.worker.collect_after_case", lambda cases_done: None)
    counts, steps = set(), count()
    while (reports := search_interrupted_at(next(steps))) is not None:
        for report in reports:
            counts.add(report["count"])
            assert report["coverage"].get("totals", {}).get("cases", 0) == report["count"]
            assert len(report["found"]) == report["count"]
    assert counts == {0, 1, 2, 3}
