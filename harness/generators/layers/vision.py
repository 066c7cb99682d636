"""The slots of convolutional networks and of diffusion models' U-Nets."""

from compiler.dialects.shapes import with_extent
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Value
from compiler.ir.types import Shape
from harness.generators.layers.attention import attend
from harness.generators.layers.caches import Memory
from harness.generators.layers.convolutions import stablehlo_convolution
from harness.generators.layers.dense import activate, project, requantised
from harness.generators.layers.layer import Layer
from harness.generators.layers.norms import draw_epsilon, norm, standardised
from harness.generators.ops import apply
from harness.generators.ops.extents import divisors
from harness.generators.ops.stablehlo.regions import fold_body, start_of
from harness.generators.ops.stablehlo.windows import WindowAxis, window_attrs
from harness.generators.patterns.kernel_composites import named_group_norm


class Images:
    """Slots on images whose channels come last, as in Flax, or second, as in PyTorch."""

    def __init__(self, layer: Layer) -> None:
        self.layer, self.rng, self.program = layer, layer.rng, layer.program
        self.channel = layer.rng.pick((1, 3))
        self.space = (2, 3) if self.channel == 1 else (1, 2)

    def _shape(self, batch: int, channels: int, *extents: int) -> Shape:
        return (batch, channels, *extents) if self.channel == 1 else (batch, *extents, channels)

    def _by_channel(self, x: Value, *, batch: int = 1) -> Value:
        channels = x.shape[self.channel]
        vector = self.layer.factors((batch, channels) if batch > 1 else (channels,), x.dtype)
        return self.layer.reshape(vector, *self._shape(batch, channels, 1, 1))

    def _channels_last(self, x: Value) -> Value:
        return self.layer.permute(x, 0, 2, 3, 1) if self.channel == 1 else x

    def _channels_back(self, x: Value) -> Value:
        return self.layer.permute(x, 0, 3, 1, 2) if self.channel == 1 else x

    def input(self) -> Value:
        rng = self.rng
        channels = rng.pick((2, 3, 4, 4, 6, 8, *((32, 40) if self.channel == 3 else ())))
        extents = (
            (channels,) * 2
            if self.program.square and channels <= 6
            else (rng.between(2, 6), rng.between(2, 8))
        )
        return self.layer.input(self._shape(rng.pick((1, 1, 2)), channels, *extents))

    def _window(self, extent: int, size: int, stride: int) -> tuple[int, int]:
        """The padding of an axis: the same on both sides, as "SAME" has it, or none."""
        total = max((-(-extent // stride) - 1) * stride + size - extent, 0)
        choices = [(size // 2, size // 2), (total // 2, total - total // 2), *[(0, 0)] * (size <= extent)]
        return self.rng.pick(choices)

    def conv(self, x: Value) -> Value:
        layer, rng, channels = self.layer, self.rng, x.shape[self.channel]
        x = requantised(layer, x) if layer.is_quantised else x
        kernel, stride = rng.pick(((1, 1), (3, 3), (3, 3), (2, 2), (1, 3))), rng.pick((1, 1, 1, 2))
        pads = [
            self._window(x.shape[axis], size, stride) for axis, size in zip(self.space, kernel, strict=True)
        ]
        groups = channels if channels > 8 else rng.pick((1, 1, 1, channels, divisors(channels)[0]))
        filters = channels if groups > 1 or rng.chance() else rng.pick((2, 4))
        shape = filters, channels // groups, *kernel
        numbers = layer.sparse(shape, shape[1] * kernel[0] * kernel[1])
        is_biased = rng.chance()
        if layer.is_stablehlo:
            slides = [WindowAxis(size, stride, pad) for size, pad in zip(kernel, pads, strict=True)]
            y = stablehlo_convolution(layer, x, numbers, slides, channel=self.channel)
        else:
            x = self._channels_last(x)
            operands = [x, layer.given(numbers, x.dtype, weight=True)]
            if is_biased and rng.chance():
                operands.append(layer.factors((1, 1, 1, filters), x.dtype))
                is_biased = False
            padding = pads[0][0], pads[1][0], pads[0][1], pads[1][1]
            y = self.program.op(
                "conv2d", *operands, stride=stride, padding=padding, dilation=1, groups=groups
            )
            y = self._channels_back(layer.irregular(y))
        return layer.binary("add", y, self._by_channel(y)) if is_biased else y

    def batch_norm(self, x: Value) -> Value:
        layer, channels = self.layer, x.shape[self.channel]
        if self.rng.chance(0.4):
            return layer.binary("add", layer.binary("multiply", x, self._by_channel(x)), self._by_channel(x))
        statistics = [layer.factors((channels,), x.dtype, positive=role == 3) for role in range(4)]
        attrs: Attrs = {"feature_index" if layer.is_stablehlo else "dimension": self.channel}
        name = f"{self.program.style.dialect}.batch_norm_inference"
        return layer.irregular(
            self.program.results(name, x, *statistics, epsilon=draw_epsilon(layer), **attrs)[0]
        )

    def group_norm(self, x: Value) -> Value:
        layer, rng, channels = self.layer, self.rng, x.shape[self.channel]
        groups = rng.pick((1, channels, *divisors(channels) * 2))
        if not layer.is_stablehlo and rng.chance(0.65):
            present = rng.chance(0.8), rng.chance(0.8)
            return self.program.op(
                "group_norm",
                x,
                *(layer.factors((channels,), x.dtype) for _ in range(sum(present))),
                num_groups=groups,
                epsilon=draw_epsilon(layer),
                channel_dim=self.channel,
                operandSegmentSizes=(1, 0, *map(int, present)),
            )
        if layer.is_stablehlo and self.channel == 1 and rng.chance(0.5):
            weights = [layer.factors((channels,), x.dtype) for _ in range(rng.pick((0, 2, 2)))]
            return named_group_norm(self.program, x, weights, groups, draw_epsilon(layer))
        first = x if self.channel == 1 else layer.permute(x, 0, 3, 1, 2)
        rows = layer.reshape(
            layer.widened(first, 0.7), x.shape[0], groups, x.type.size // x.shape[0] // groups
        )
        y = layer.reshape(standardised(layer, rows, centred=True), *first.shape)
        y = layer.cast(y if self.channel == 1 else layer.permute(y, 0, 2, 3, 1), x.dtype)
        return layer.binary("multiply", y, self._by_channel(y))

    def activation(self, x: Value) -> Value:
        return activate(self.layer, x)

    def pool(self, x: Value) -> Value:
        layer, rng, is_max = self.layer, self.rng, self.rng.chance(0.6)
        if not layer.is_stablehlo:
            pooled = apply(self.program, "max_pool2d" if is_max else "avg_pool2d", self._channels_last(x))
            return self._channels_back(layer.irregular(pooled))
        size, stride, fold = rng.pick((2, 3)), rng.pick((1, 2, 2)), "maximum" if is_max else "add"
        slides = [
            WindowAxis(size, stride, self._window(extent, size, stride))
            if axis in self.space
            else WindowAxis()
            for axis, extent in enumerate(x.shape)
        ]
        attrs = window_attrs(
            slides, "window_dimensions", "window_strides", "padding", "base_dilations", "window_dilations"
        )
        start, body = start_of(self.program, fold, x.dtype), fold_body((fold,), (x.dtype,))
        y = self.program.results("stablehlo.reduce_window", x, start, regions=(body,), **attrs)[0]
        return layer.irregular(y) if is_max else layer.divided(y, size * size)

    def _shuffled_pixels(self, x: Value) -> Value:
        """Four channels become a square of four pixels."""
        layer, last = self.layer, self._channels_last(x)
        batch, height, width, channels = last.shape
        squares = layer.permute(layer.reshape(last, batch * height, width, 2, channels // 2), 0, 2, 1, 3)
        return self._channels_back(layer.reshape(squares, batch, 2 * height, 2 * width, channels // 4))

    def upsample(self, x: Value) -> Value:
        layer = self.layer
        if x.shape[self.channel] % 4 == 0 and self.rng.chance(0.25):
            return self._shuffled_pixels(x)
        if not layer.is_stablehlo and self.rng.chance(0.65):
            return self._channels_back(
                layer.irregular(apply(self.program, "upsample2d", self._channels_last(x)))
            )
        for axis in self.space:
            apart = layer.reshape(x, *x.shape[: axis + 1], 1, *x.shape[axis + 1 :])
            copies = layer.expand(apart, *with_extent(apart.shape, axis + 1, 2))
            x = layer.reshape(copies, *with_extent(x.shape, axis, 2 * x.shape[axis]))
        return x

    def shortcut(self, x: Value) -> Value:
        """A residual that is added, or a U-Net's skip connection, which brings more channels."""
        earlier = [value for value in self.program.args if value.type == x.type and not value.is_fixed]
        other = earlier[0] if earlier and earlier[0] is not x else self.layer.input(x.shape)
        return (
            self.layer.binary("add", x, other)
            if self.rng.chance(0.65)
            else self.layer.concat([x, other], self.channel)
        )

    def add_time(self, x: Value) -> Value:
        return self.layer.binary("add", x, self._by_channel(x, batch=x.shape[0]))

    def _averaged(self, x: Value) -> Value:
        if self.layer.is_stablehlo or self.rng.chance(0.3):
            return self.layer.reduce("mean", self.layer.reduce("mean", x, self.space[1]), self.space[0])
        return self.program.op(
            "mean", x, dim_arg=tuple(self.rng.dim(axis, 4) for axis in self.space), keep_dim=True
        )

    def excite(self, x: Value) -> Value:
        """Squeeze and excitation: each channel is scaled by a function of its mean."""
        return self.layer.binary("multiply", x, self.layer.unary("sigmoid", self._averaged(x)))

    def classify(self, x: Value) -> Value:
        features = self._averaged(x) if self.rng.chance(0.7) else x
        return project(
            self.layer, self.layer.reshape(features, x.shape[0], features.type.size // x.shape[0]), 10
        )

    def into_patches(self, x: Value) -> Value:
        """A vision transformer's tokens: one for each pixel, behind a class token, with their positions."""
        layer, channels = self.layer, x.shape[self.channel]
        batch, pixels = x.shape[0], x.type.size // x.shape[0] // channels
        if self.channel == 1:
            x = layer.transposed(layer.reshape(x, batch, channels, pixels))
        first = layer.expand(layer.factors((1, 1, channels), x.dtype), batch, 1, channels)
        tokens = layer.concat([first, layer.reshape(x, batch, pixels, channels)], 1)
        return norm(layer, layer.binary("add", tokens, layer.factors((1, pixels + 1, channels), x.dtype)))

    def head(self, x: Value) -> Value:
        return self.classify(x) if self.rng.chance(0.6) else self.into_patches(x)

    def attend_to_pixels(self, x: Value) -> Value:
        """Self-attention with one head, whose positions are the pixels."""
        layer, last = self.layer, self._channels_last(x)
        batch, height, width, channels = last.shape
        pixels = layer.reshape(last, batch, 1, height * width, channels)
        key, value = (project(layer, pixels, channels) for _ in range(2))
        return self._channels_back(layer.reshape(attend(layer, pixels, Memory(key, value)), *last.shape))
