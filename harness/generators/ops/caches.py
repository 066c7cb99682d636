"""Writes into caches, paged or not."""

import numpy as np

from compiler.ir.attributes import Dense
from compiler.ir.graph import Value
from compiler.ir.types import BF16, F32, I32, TILE
from harness.generators.operands import tensor
from harness.generators.ops.recipe import Recipe
from harness.generators.program_builder import DoesNotFit, ProgramBuilder
from harness.generators.style import FLOATS
from harness.generators.values import Domain


def below(program: ProgramBuilder, shape: tuple[int, ...], limit: int) -> Value:
    """Indices from 0 to under `limit`."""
    return tensor(program, shape, I32, Domain(0, limit - 1))


def page_table(program: ProgramBuilder, users: int, pages: int, blocks: int) -> Value:
    """Often a constant that gives no block out twice."""
    if users * pages > blocks or program.dice.chance():
        return below(program, (users, pages), blocks)
    chosen = np.array(program.dice.shuffled(range(blocks))[: users * pages], np.int32).reshape(users, pages)
    return program.op("constant", value=Dense(chosen.shape, I32, chosen), result_dtype=I32)


def _cache(program: ProgramBuilder) -> Value:
    dice = program.dice
    shape = (
        dice.pick((1, 2, 2, 3, 4)),
        dice.pick((1, 2, 3)),
        dice.pick((TILE, TILE, 2 * TILE)),
        dice.pick((4, 32, 40)),
    )
    return program.argument(shape, program.style.dtype if program.style.dtype is F32 else BF16)


def _write(program: ProgramBuilder, name: str, cache: Value) -> Value:
    dice, (blocks, heads, length, size) = program.dice, cache.shape
    paged = name == "paged_fill_cache" or (name == "paged_update_cache" and dice.chance(0.7))
    if cache.dtype not in (F32, BF16) or (paged and length % TILE):
        raise DoesNotFit
    if name == "update_cache":
        new = tensor(program, (1, heads, blocks, size), cache.dtype)
        return program.op(
            name, cache, new, below(program, (dice.pick((1, 1, blocks)),), length), batch_offset=0
        )
    users = dice.between(1, blocks)
    if name == "fill_cache":
        new = tensor(program, (users, heads, dice.pick((length, min(length, TILE))), size), cache.dtype)
        return program.op(name, cache, new, batch_offset=dice.between(0, blocks - users))
    pages = dice.between(1, blocks // users) if paged else 1
    table = [page_table(program, users, pages, blocks)] if paged else []
    if name == "paged_update_cache":
        is_shared = blocks == 1 and not paged and dice.chance()
        users = users if paged else dice.between(1, 3) if is_shared else blocks
        new = tensor(program, (1, users, dice.pick((heads, heads, max(heads, TILE))), size), cache.dtype)
        positions = below(program, (users,), pages * length)
        return program.op(name, cache, new, positions, *table, share_cache=is_shared)
    new = tensor(program, (1, heads, TILE * dice.between(1, pages * length // TILE), size), cache.dtype)
    return program.op(name, cache, new, *table, *([below(program, (1,), users)] if dice.chance(0.7) else []))


WRITES = dict.fromkeys(
    ("update_cache", "fill_cache", "paged_update_cache", "paged_fill_cache"),
    Recipe(_write, FLOATS, (4, 4), start=_cache),
)
