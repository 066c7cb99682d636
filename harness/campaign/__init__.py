"""Runs a search over many workers, and keeps what they find.

`options` and `plan` settle what to do. One `coordinator` gives each `worker` the `scheduler`'s tasks, and
enters their reports through the `ledger` into the `folder`. Workers are pytest items (`lanes`) that xdist
places (`gateways`), in the user's pytest `session` or in the `engine` behind `tilefuzz fuzz`.
"""
