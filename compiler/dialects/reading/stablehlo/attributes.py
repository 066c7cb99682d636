"""Brings the attributes of a StableHLO op, in any syntax, to the flat form of its record."""

import re
from typing import Any

from compiler.dialects.shapes import require
from compiler.ir.attributes import Attrs, Dense, Record
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.limits import MAX_RANK
from compiler.ir.parsing.attributes import AttributeParser
from compiler.ir.parsing.ops import ParsedOp
from compiler.ir.parsing.scanner import Span, unquote
from compiler.ir.printing.stablehlo import CONVOLUTION_LISTS, DIMENSION_NUMBERS

_SPELLED_LIKE = {
    "stablehlo.dynamic_gather": "stablehlo.gather",
    "stablehlo.dynamic_conv": "stablehlo.convolution",
}
# The keywords of the pretty form, by op.
_KEYWORDS = {
    "broadcast": {"sizes": "broadcast_sizes"},
    "broadcast_in_dim": {"dims": "broadcast_dimensions"},
    "dynamic_broadcast_in_dim": {"dims": "broadcast_dimensions"},
    "concatenate": {"dim": "dimension"},
    "convolution": {
        "stride": "window_strides",
        "pad": "padding",
        "lhs_dilate": "lhs_dilation",
        "rhs_dilate": "rhs_dilation",
        "reverse": "window_reversal",
    },
    "dot_general": {
        f"{side}_{role}_dims": f"{side}_{role}_dimensions"
        for side in ("lhs", "rhs")
        for role in ("batching", "contracting")
    },
    "dynamic_slice": {"sizes": "slice_sizes"},
    "fft": {"type": "fft_type", "length": "fft_length"},
    "get_dimension_size": {"dim": "dimension"},
    "iota": {"dim": "iota_dimension"},
    "dynamic_iota": {"dim": "iota_dimension"},
    "pad": {"low": "edge_padding_low", "high": "edge_padding_high", "interior": "interior_padding"},
    "reverse": {"dims": "dimensions"},
    "rng_bit_generator": {"algorithm": "rng_algorithm"},
    "transpose": {"dims": "permutation"},
}
# The attributes that the pretty form writes without a keyword, in order.
_POSITIONAL = {
    "compare": ("comparison_direction", "compare_type"),
    "composite": ("name",),
    "custom_call": ("call_target_name",),
    "reduce": ("applies",),
}
# Hints to a compiler, which leave the meaning as it is.
_HINTS = (
    "known_expanding_dimensions",
    "known_nonexpanding_dimensions",
    "operand_layouts",
    "result_layouts",
    "result_layout",
    "xla_shape",
    "output_operand_aliases",
)
_ANNOTATIONS = {"mhlo.frontend_attributes": "frontend_attributes", "mhlo.attributes": "attributes"}
_LIST = re.compile(r"\[([^][]*)\]")
_FORMAT = re.compile(r"e(\d{1,9})m(\d{1,9})")


def read_attributes(op: ParsedOp, name: str, parser: AttributeParser) -> Attrs:
    """`name` is the op's name with StableHLO's prefix, where the text has MHLO's."""
    name = _SPELLED_LIKE.get(name, name)
    mnemonic = name.partition(".")[2]
    keywords, attrs = _KEYWORDS.get(mnemonic, {}), _from_words(mnemonic, op.words)
    for key, span in op.attrs.items():
        if key in _ANNOTATIONS and mnemonic == "custom_call":
            key = _ANNOTATIONS[key]
        if "." not in key and key not in _HINTS:
            attrs |= {key: True} if span is None else _attribute(name, keywords.get(key, key), span, parser)
    return attrs


def _from_words(mnemonic: str, words: list[str]) -> Attrs:
    if words and mnemonic in ("slice", "get_tuple_element"):
        return _from_ranges(mnemonic, words)
    names = _POSITIONAL.get(mnemonic, ())
    if len(words) > len(names):
        raise InvalidError(f"did not expect {words[len(names)]!r}")
    return {name: unquote(word.removeprefix("@")) for name, word in zip(names, words, strict=False)}


def _from_ranges(mnemonic: str, words: list[str]) -> Attrs:
    require(all(word[-1].isdigit() and word[0] in "-0123456789" for word in words), "expected ranges")
    ranges = [list(map(int, word.split(":"))) for word in words]
    if mnemonic == "get_tuple_element":
        return {"index": ranges[0][0]}
    require(all(len(bounds) > 1 for bounds in ranges), "each range needs a start and a limit")
    columns = zip(*([*bounds, 1][:3] for bounds in ranges), strict=True)
    return dict(zip(("start_indices", "limit_indices", "strides"), columns, strict=True))


def _attribute(op: str, key: str, span: Span, parser: AttributeParser) -> Attrs:
    text = parser.scanner.text[span.start : span.end].strip()
    if op == "stablehlo.convolution" and key in ("dim_numbers", "dimension_numbers"):
        return _convolution_axes(text) if "->" in text else _fields(key, parser.read(span))
    if key == DIMENSION_NUMBERS.get(op, ("",))[0]:
        indexes = {} if op == "stablehlo.dot_general" else {"index_vector_dim": 0}
        return indexes | _fields(key, parser.read(span))
    if key == "rng_algorithm" and text.isidentifier():
        return {key: text}
    if key == "fft_type" and text.isidentifier():
        return {key: text}
    if key == "precision":
        return {"precision_config": tuple(re.findall(r"\w+", text))}
    if key == "format" and (bits := _FORMAT.fullmatch(text)):
        return {"exponent_bits": int(bits[1]), "mantissa_bits": int(bits[2])}
    if key == "algorithm":
        return {key: dict(re.findall(r"(\w+)\s*=\s*(\w+)", text))}
    if key == "result_accuracy":
        if "TOLERANCE" in text:
            raise UnsupportedError(f"the attribute {key} is not supported")
        return {}
    return {key: as_axes(key, parser.read(span))}


def as_axes(key: str, value: Any) -> Any:
    """Before it had arrays, StableHLO wrote a list of axes as a constant."""
    if key == "value" or not isinstance(value, Dense) or len(value.shape) > 1:
        return value
    require(value.array().size <= MAX_RANK, f"the attribute {key} is longer than any rank")
    return tuple(value.array().reshape(-1).tolist())


def _fields(key: str, record: Any) -> Attrs:
    require(isinstance(record, Record), f"the attribute {key} must hold dimension numbers")
    return {name: value for name, value in record.fields if name}


def _convolution_axes(text: str) -> Attrs:
    lists, attrs = _LIST.findall(text), Attrs()
    require(len(lists) == len(CONVOLUTION_LISTS), "the dimension numbers need three lists")
    for listed, (letters, spatial) in zip(lists, CONVOLUTION_LISTS, strict=True):
        marks = [mark.strip() for mark in listed.split(",")]
        digits = [str(number) for number in range(len(marks) - 2)]
        require(
            sorted(marks) == sorted([*letters, *digits]),
            f"[{listed}] must have {' and '.join(letters)}, and each spatial axis once",
        )
        attrs |= {name: marks.index(letter) for letter, name in letters.items()}
        attrs[spatial] = tuple(map(marks.index, digits))
    return attrs
