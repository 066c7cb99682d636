"""Runs a search over many workers, and keeps what they find.

`options` and `plan` settle what to do. One `coordinator` hands out the tasks of an `agenda` to each `worker`,
and enters their reports through the `ledger` into the `folder`. Workers are pytest items (`lanes`) that xdist
places (`gateways`), in the user's pytest `session` or in the `engine` behind `tilefuzz fuzz`.
"""
