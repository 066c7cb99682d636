"""Cuts pieces that keep a framework's idioms whole, since a fusion matches only a whole softmax or norm."""

from functools import cache

from compiler.ir.graph import Function, Op
from compiler.ir.subgraph import cut
from harness.generators.corpus.models import read_model
from harness.generators.ops import CREATION_REFITS, RECIPES
from harness.generators.program_builder import ProgramBuilder
from harness.generators.rng import Rng
from harness.generators.sources import SourceGraph

_MOST_STEPS_DOWNSTREAM = 5


class _ModelGraph(SourceGraph):
    """A piece is what leads up to one op. Its size counts only the ops that compute on data."""

    def __init__(self, model: Function) -> None:
        self._model = model
        ops = [op for op in model.ops if op.name in RECIPES or op.name in CREATION_REFITS]
        super().__init__(ops)
        self._constants: set[Op | None] = set()
        for op in ops:
            is_spread = not op.definition.traits.isdisjoint(("movement", "cast"))
            if not op.operands or (is_spread and all(x.producer in self._constants for x in op.operands)):
                self._constants.add(op)
        groups = ([op for op in group if op not in self._constants] for group in self.ops_by_name)
        self._starts = [group for group in groups if group]

    def piece(self, rng: Rng, size: int) -> Function:
        """The piece ends a few ops after one that is picked by name, so that rare ops come up often."""
        last = rng.pick(rng.pick(self._starts))
        for _ in range(rng.between(0, min(size - 1, _MOST_STEPS_DOWNSTREAM))):
            last = rng.pick([user for value in last.results for user in self.users.get(value, ())] or [last])
        chosen, wanted = [], {last}
        # Frameworks emit an idiom's ops in a row, so going back in order closes it before the next begins.
        while wanted:
            op = max(wanted, key=self.order.__getitem__)
            wanted.remove(op)
            is_free = op in self._constants or op.name == "stablehlo.broadcast_in_dim"
            if size > 0 or op in self._constants or (is_free and rng.chance()):
                size -= not is_free
                chosen.append(op)
                wanted.update(x.producer for x in op.operands if x.producer in self.order)
        return cut(self._model, chosen[::-1], ()).function


@cache
def _graph(name: str) -> SourceGraph:
    return _ModelGraph(read_model(name))


def append_piece(name: str, program: ProgramBuilder) -> None:
    _graph(name).move(program)
