"""Recipes for TTIR's writes into a key or value cache, paged or not."""

from compiler.ir.graph import Value
from compiler.ir.types import BF16, F32, TILE
from harness.generators.operands import tensor
from harness.generators.ops.indices import below, page_table
from harness.generators.ops.mix import Group
from harness.generators.ops.recipe import Recipe
from harness.generators.program_builder import DoesNotFit, ProgramBuilder
from harness.generators.style import FLOATS


def _cache(program: ProgramBuilder) -> Value:
    rng = program.rng
    shape = (
        rng.pick((1, 2, 2, 3, 4)),
        rng.pick((1, 2, 3)),
        rng.pick((TILE, TILE, TILE, 2 * TILE, 40)),
        rng.pick((4, 32, 40)),
    )
    return program.argument(shape, program.style.dtype if program.style.dtype is F32 else BF16)


def _write(program: ProgramBuilder, name: str, cache: Value) -> Value:
    rng, (blocks, heads, length, size) = program.rng, cache.shape
    paged = name == "paged_fill_cache" or (name == "paged_update_cache" and rng.chance(0.7))
    if cache.dtype not in (F32, BF16) or (paged and length % TILE):
        raise DoesNotFit
    if name == "update_cache":
        new = tensor(program, (1, heads, blocks, size), cache.dtype)
        return program.op(
            name, cache, new, below(program, (rng.pick((1, 1, blocks)),), length), batch_offset=0
        )
    users = rng.between(1, blocks)
    if name == "fill_cache":
        new = tensor(
            program,
            (users, heads, rng.pick((length, min(length, TILE), rng.between(1, length))), size),
            cache.dtype,
        )
        return program.op(name, cache, new, batch_offset=rng.between(0, blocks - users))
    pages = rng.between(1, blocks // users) if paged else 1
    table = [page_table(program, users, pages, blocks)] if paged else []
    if name == "paged_update_cache":
        is_shared = blocks == 1 and not paged and rng.chance()
        users = users if paged else rng.between(1, 3) if is_shared else blocks
        new = tensor(program, (1, users, rng.pick((heads, heads, max(heads, TILE))), size), cache.dtype)
        positions = below(program, (users,), pages * length)
        return program.op(name, cache, new, positions, *table, share_cache=is_shared)
    filled = TILE * rng.between(1, pages * length // TILE) - rng.pick((0, 0, rng.between(1, TILE - 1)))
    new = tensor(program, (1, heads, filled, size), cache.dtype)
    return program.op(name, cache, new, *table, *([below(program, (1,), users)] if rng.chance(0.7) else []))


RECIPES = dict.fromkeys(
    ("update_cache", "fill_cache", "paged_update_cache", "paged_fill_cache"),
    Recipe(Group.CACHE_WRITES, _write, FLOATS, (4, 4), start=_cache),
)
