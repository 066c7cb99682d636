"""What an optimiser decides for a matrix product: its blocks, its cores, its shards and its L1."""

import pytest

from compiler.ir.attributes import Record
from compiler.ir.chip import WORMHOLE
from compiler.ir.types import Layout, Memory
from device.executor import execute
from device.profiles import PROFILES
from tests.device.programs import TILES, TODAY, record

FITTING = {
    "compute_with_storage_grid_size": record(2, 2),
    "in0_block_w": 2,
    **dict.fromkeys(("per_core_m", "per_core_n", "out_block_h", "out_block_w"), 4),
    "out_subblock_h": 2,
    "out_subblock_w": 4,
    "fuse_batch": True,
}
SQUARE = (256, 256)


def broken(p, kind="", layout=TILES, compute=None, chip=WORMHOLE, **changes):
    name = f"ttnn.matmul_multi_core_reuse_multi_cast{kind}_program_config"
    config = Record(name, tuple((FITTING | changes).items()))
    product = p.matmul(
        p.input(SQUARE, layout=layout), p.input(SQUARE), matmul_program_config=config, compute_config=compute
    )
    return [
        violation.rule for violation in execute(p.module(product), None, PROFILES[TODAY], chip).violations
    ]


def blocks(height):
    return Layout(True, Memory.BLOCK_SHARDED, (256 // height, 2), (height, 128))


@pytest.mark.parametrize(
    ("changes", "rules"),
    [
        ({}, []),
        ({"kind": "_1d"}, []),
        ({"layout": blocks(128)}, []),
        ({"in0_block_w": 3}, ["config-depth"]),
        ({"out_block_h": 3}, ["config-blocks"]),
        ({"out_subblock_w": 0}, ["config-blocks"]),
        ({"compute": record(fp32_dest_acc_en=True)}, ["config-subblock"]),
        ({"compute_with_storage_grid_size": record(9, 2)}, ["config-grid"]),
        ({"compute_with_storage_grid_size": record(4, 1)}, ["config-cores"]),
        ({"compute_with_storage_grid_size": record(4, 1), "kind": "_1d"}, []),
        ({"compute_with_storage_grid_size": record(3, 1), "kind": "_1d"}, ["config-cores"]),
        ({"layout": blocks(64)}, ["config-shards"]),
    ],
)
def test_a_config_must_fit_its_operands_and_the_chip(p, changes, rules):
    assert broken(p, **changes) == rules


@pytest.mark.parametrize(("tiles", "rules"), [(32, []), (31, ["l1-scratch"])])
def test_the_blocks_take_l1(p, tiles, rules):
    assert broken(p, chip=WORMHOLE._replace(l1_size=WORMHOLE.l1_unreserved_base + tiles * 4096)) == rules
