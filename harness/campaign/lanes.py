"""A campaign is one pytest item for each worker: a lane, in which it takes batches until none is left."""

LANE_FIXTURE = "tilefuzz_campaign"
SESSION_PLUGIN = "tilefuzz-campaign"
CHANNEL_KEY = "tilefuzz_channel"

_LANE_ID = "fuzz-lane-"


def lane_ids(workers: int) -> list[str]:
    return [f"{_LANE_ID}{index}" for index in range(workers)]


def is_lane(nodeid: str) -> bool:
    return f"[{_LANE_ID}" in nodeid
