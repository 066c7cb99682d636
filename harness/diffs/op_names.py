"""Recognises the names of ops in a compiler's code, tests and file names."""

import re
from collections.abc import Iterator, Sequence

from compiler.dialects import OPS

STABLEHLO_FIRST = ("stablehlo", "chlo", "ttir", "ttnn")
TTIR_FIRST = ("ttir", "ttnn", "stablehlo", "chlo")

_TOKEN = re.compile(r"""(?:\b(stablehlo|mhlo|chlo|ttir|ttnn|HloOpcode)(\.|::))?([A-Za-z]\w*)""")
_WORD = re.compile(r"RoPE|MoE|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+")
_MOST_WORDS = 7
_DIALECTS = {"mhlo": "stablehlo", "HloOpcode": "stablehlo"}

# What code calls an op, where that is not the op's name in the IR. A key has no underscores.
_OTHER_NAMES = {
    "rope": "ttnn.rotary_embedding",
    "rotary": "ttnn.rotary_embedding",
    "sdpa": "ttir.scaled_dot_product_attention",
    "attention": "ttir.scaled_dot_product_attention",
    "sdpadecode": "ttir.scaled_dot_product_attention_decode",
    "qkv": "ttir.split_query_key_value_and_split_heads",
    "mla": "ttir.paged_flash_multi_latent_attention_decode",
    "kvcache": "ttir.update_cache ttir.fill_cache",
    "conv": "stablehlo.convolution ttir.conv2d",
    "pooling": "stablehlo.reduce_window ttir.max_pool2d ttir.avg_pool2d",
    "pool2d": "ttir.max_pool2d ttir.avg_pool2d",
    "maxpool": "ttir.max_pool2d",
    "avgpool": "ttir.avg_pool2d",
    "upsample": "ttir.upsample2d",
    "batchnorm": "stablehlo.batch_norm_inference ttir.batch_norm_inference",
    "embeddingbw": "ttir.embedding_backward",
    "slice": "ttir.slice_static",
    "clamp": "ttir.clamp_scalar ttir.clamp_tensor",
    "dot": "stablehlo.dot_general",
    "mul": "stablehlo.multiply",
    "div": "stablehlo.divide",
    "rem": "stablehlo.remainder",
    "neg": "stablehlo.negate",
    "pow": "stablehlo.power",
    "max": "stablehlo.maximum",
    "min": "stablehlo.minimum",
    "exp": "stablehlo.exponential",
    "expm1": "stablehlo.exponential_minus_one",
    "log1p": "stablehlo.log_plus_one",
    "clz": "stablehlo.count_leading_zeros",
    "round": "stablehlo.round_nearest_afz",
    "broadcast": "stablehlo.broadcast_in_dim",
    "populationcount": "stablehlo.popcnt",
    "conditional": "stablehlo.case stablehlo.if",
    "equal": "ttir.eq",
    "notequal": "ttir.ne",
    "lessthan": "ttir.lt",
    "lessequal": "ttir.le",
    "greaterthan": "ttir.gt",
    "greaterequal": "ttir.ge",
}
# These are everyday words of programs too, so they name an op only with a dialect or before "Op".
_EVERYDAY = frozenset(
    re.findall(
        r"\w+",
        """abs add and case compare complex composite conditional constant convert cumulative div dot eq equal
        exp floor ceil full ge gt if imag index le log lt map max maximum min minimum mul ne neg negate not
        notequal ones or power rand real reduce rem round select sign square sum where while xor zeros""",
    )
)
# Every program has these after lowering, or they only hold other ops, so they are nothing to aim at.
_STRUCTURAL = re.compile(
    r"return|empty|alloc|deallocate|customcall|composite|(get)?tuple.*|(get|to|from)device"
    r"|to(layout|memoryconfig|tensorspec|dtype)"
)


def key_of(name: str) -> str:
    """What an op's names in all dialects and spellings have in common."""
    return name.rpartition(".")[2].replace("_", "").lower()


def _vocabulary() -> dict[str, list[str]]:
    known: dict[str, list[str]] = {}
    for name in OPS:
        if name.partition(".")[0] in TTIR_FIRST and not _STRUCTURAL.fullmatch(key_of(name)):
            known.setdefault(key_of(name), []).append(name)
    for key, names in _OTHER_NAMES.items():
        known.setdefault(key, []).extend(names.split())
    return known


_KNOWN = _vocabulary()


def ops_named(text: str, dialects: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """Each op that the text mentions, and whether it is certain that the op is meant.

    A name without a dialect is taken from the first of the `dialects` that has it.
    """
    for match in _TOKEN.finditer(text):
        prefix, joint, identifier = match.groups()
        dialect = _DIALECTS.get(prefix, prefix)
        order = (dialect, *dialects) if dialect else dialects
        words = [word.lower() for word in _WORD.findall(identifier)]
        is_in_ir = joint == "." and identifier.islower()
        if is_in_ir or prefix == "HloOpcode" or (words[0] == "handle" and identifier[0] == "H"):
            key = "".join(words[not is_in_ir :])
            yield from ((name, True) for name in _in_dialect(key, order))
        elif dialect and words[-1] == "op" and (key := "".join(words[:-1])) not in _KNOWN:
            if key and not _STRUCTURAL.fullmatch(key):
                yield f"{dialect}.{'_'.join(words[:-1])}", True
        else:
            yield from _among_words(words, order)


def _among_words(words: Sequence[str], dialects: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """The longest run of words wins, so that `PagedUpdateCacheOp` is not also `update_cache`."""
    start = 0
    while start < len(words):
        ends = range(min(len(words), start + _MOST_WORDS), start, -1)
        end = next((end for end in ends if "".join(words[start:end]) in _KNOWN), start + 1)
        key, is_certain = "".join(words[start:end]), list(words[end : end + 1]) == ["op"]
        if is_certain or key not in _EVERYDAY:
            yield from ((name, is_certain) for name in _in_dialect(key, dialects))
        start = end


def _in_dialect(key: str, dialects: Sequence[str]) -> list[str]:
    names = _KNOWN.get(key, ())
    found = ([name for name in names if name.startswith(f"{dialect}.")] for dialect in dialects)
    return next(filter(None, found), [])
