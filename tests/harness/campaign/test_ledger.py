import pytest

from harness.campaign.ledger import Ledger
from harness.campaign.plan import make_plan


def finding(guilty, **more):
    files = {"repro.mlir": "a repro"}
    details = {"build": None, "message": "", "graph": [], "wrong_map": None, "files": files}
    named = {"id": guilty, "signature": f"leak in {guilty}", "kind": "leak", "pass": guilty}
    return {**named, "ops": 1, "first_case": 0, **details, **more}


@pytest.mark.parametrize("order", [1, -1])
def test_what_a_guilty_pass_leads_later_ones_into_is_only_a_consequence(order):
    plan = make_plan({}, {})
    ledger = Ledger(plan)
    for one in [finding("early"), finding("late", origin="early"), finding("last", origin="innocent")][
        ::order
    ]:
        ledger.store(one)
        ledger.add_finding(one)
    plan.folder.release()
    statuses = {entry["id"]: entry["status"] for entry in plan.summary["findings"]}
    assert statuses == {"early": "new", "late": "consequence", "last": "new"}
