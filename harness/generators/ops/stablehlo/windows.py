"""Window geometry, which the recipes of convolution and the window reductions share."""

from typing import NamedTuple

from compiler.ir.attributes import Attrs
from compiler.ir.graph import Value
from harness.generators.operands import fresh
from harness.generators.ops.ttir.matmul import MULTIPLIED
from harness.generators.ops.ttir.windows import MOST_BROAD, broad_space, broad_window
from harness.generators.program_builder import ProgramBuilder
from harness.generators.style import FLOATS


class WindowAxis(NamedTuple):
    """How a window moves along one axis. `spread` dilates the input, and `dilation` the window."""

    size: int = 1
    stride: int = 1
    padding: tuple[int, int] = (0, 0)
    spread: int = 1
    dilation: int = 1

    def count(self, extent: int) -> int:
        padded = (extent - 1) * self.spread + 1 + sum(self.padding)
        return (padded - (self.size - 1) * self.dilation - 1) // self.stride + 1


def any_window_axis(
    program: ProgramBuilder, extent: int, *, dilates: bool = True, broad: bool = False
) -> WindowAxis:
    """A random window along one axis, which fits at least once.

    It may be larger than the input, if padding makes room for it.
    """
    rng = program.rng
    size, stride = rng.pick((1, 2, 2, 3, 3, min(extent + 1, 5))), rng.pick((1, 1, 2, 3))
    if broad and extent <= MOST_BROAD:
        size, stride = broad_window(rng, extent)
    if program.plain:
        return WindowAxis(min(size, extent), stride)
    low, high = (rng.pick((0, 1, 2, -1 if dilates else 0)) for _ in range(2))
    padding = rng.pick(((0, 0), ((size - 1) // 2, size // 2), (low, high)))
    spread, dilation = (rng.pick((1, 1, 1, 1, 2, 2, 3)) if dilates else 1 for _ in range(2))
    slide = WindowAxis(size, stride, padding, spread, dilation)
    return slide if slide.count(extent) > 0 else slide._replace(padding=(0, (size - 1) * dilation))


def signal(program: ProgramBuilder, kinds: tuple[str, ...] = MULTIPLIED) -> Value:
    """A new tensor with a batch, features, and none to three short axes. Most are floats."""
    rng = program.rng
    space = [rng.between(1, 6) for _ in range(rng.pick((0, 1, 1, 2, 2, 2, 2, 3)))]
    if program.broad:
        shape = (1, *broad_space(program, len(space)), rng.between(1, 3))
        return fresh(program, shape, program.dtype(FLOATS))
    shape = (rng.pick((1, 1, 2, 4)), *space, min(program.extent(), rng.pick((4, 6, 33))))
    return fresh(program, shape, program.dtype(FLOATS if rng.chance(0.75) else kinds))


def window_attrs(slides: list[WindowAxis], *names: str | None) -> Attrs:
    """The windows as attributes.

    `names` has an attribute's name for each leading field of WindowAxis, or None to skip that field.
    """
    return {name: tuple(slide[field] for slide in slides) for field, name in enumerate(names) if name}
