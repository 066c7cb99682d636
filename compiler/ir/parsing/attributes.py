"""Reads attributes and types. Aliases are read where they are used, so they may be defined anywhere."""

import re
from collections import ChainMap
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from functools import cached_property, lru_cache
from math import prod
from operator import itemgetter
from typing import Any

from compiler.ir.attributes import Dense, Properties, Record
from compiler.ir.dynamic import DYNAMIC
from compiler.ir.errors import ElidedError, InvalidError, IRError, MissingAliasError, UnsupportedError
from compiler.ir.limits import MAX_RANK, MAX_TYPE_ELEMENTS
from compiler.ir.parsing.blobs import Blob, Source
from compiler.ir.parsing.scanner import LOOSELY_QUOTED, QUOTED, STRING, SYMBOL, WORD, Scanner, Span, unquote
from compiler.ir.syntax.layouts import decode_layout
from compiler.ir.syntax.literals import NUMBER, parse_blob, parse_dense, parse_number, rounded
from compiler.ir.syntax.quantized import QUANTIZED, read_quantized
from compiler.ir.types import (
    DTYPES_BY_SPELLING,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    TILE,
    UI8,
    UI16,
    UI32,
    UI64,
    DType,
    Shape,
    TensorType,
)
from compiler.ir.weights import Weight

SIGIL_NAME = re.compile(r"[#!][A-Za-z_][\w.$-]*")
KEY = re.compile(rf"{WORD.pattern}|{QUOTED}")

# The other names that MLIR and tt-mlir have for our types.
_TYPE_ALIASES = {"bool": I1, "index": I64, "si8": I8, "si16": I16, "si32": I32, "si64": I64}
_TYPE_ALIASES |= {"u8": UI8, "u16": UI16, "u32": UI32, "u64": UI64}
_DTYPES = ChainMap(DTYPES_BY_SPELLING, _TYPE_ALIASES)

_DEFINITION = re.compile(rf"{LOOSELY_QUOTED}|({SIGIL_NAME.pattern})\s*=\s*")
_RECORD_LINE = re.compile(r"#\w+\.\w+<.{0,4000}>$", re.MULTILINE)
_BUFFER_ALIAS = re.compile(r"#\w+(?=>, <|>>$)")
_EXTENT = re.compile(r"(\d{1,300}|[?*])\s*x", re.ASCII)
_FIELD_KEY = re.compile(r"(\w+)\s*=")
_FIELD_WORD = re.compile(r"[\w.]+(?:\s*\|\s*\w+)*")
_DIMENSIONS = re.compile(r"\d+(?:x\d+)+")
_DENSE_BODY = re.compile(r"<([^<>]*)>")
_RESOURCE = re.compile(rf'([\w.$-]++|{LOOSELY_QUOTED})(?:\s*+:\s*+("0x[^"\n]*+"))?')
_ELISION = re.compile(r"\.\.\.|\u2026|elided")
_ELEMENT = re.compile(rf"true|false|{NUMBER.pattern}")
_DEVICE, _TRACE_ID = Record("device"), Record("ttnn.trace_id")
# Far more than real attributes need; aliases that nest can otherwise stand for gigabytes.
_MOST_EXPANSIONS = 1000


def flattened(parts: tuple[Any, ...]) -> list[Any]:
    """The leaves of a tuple type."""
    return [leaf for part in parts for leaf in (flattened(part) if type(part) is tuple else [part])]


class AttributeParser:
    """Gives plain values: lists and arrays as tuples, and `#tt.` attributes under the name `ttcore.`."""

    def __init__(self, scanner: Scanner, blobs: tuple[Blob, ...] = ()) -> None:
        self.scanner = scanner
        self.source = Source(scanner.text, blobs)
        self._aliases = {found[1]: found.end() for found in _DEFINITION.finditer(scanner.text) if found[1]}
        self._known: dict[str, Any] = {}
        self._tensors: dict[str, list[TensorType]] = {}
        self._expansions = self._end = 0
        self._allows_dynamic = False

    def allowing_dynamic(self) -> "AttributeParser":
        """A parser of the same text that gives a `?` extent as DYNAMIC, where this one refuses it."""
        parser = copy(self)
        parser._known, parser._tensors, parser._allows_dynamic = dict(self._known), {}, True
        return parser

    def tensors(self, span: Span) -> list[TensorType]:
        """The tensors that a value of this type holds: one, those of a tuple, or none for the device."""
        text = self.scanner.text[span.start : span.end]
        if text not in self._tensors:
            types = [type_ for type_ in flattened((self.read(span),)) if type_ != _DEVICE]
            if not all(isinstance(type_, TensorType) for type_ in types):
                cause = f"a value of type {text.strip()} is not supported"
                raise UnsupportedError(cause, self.scanner.location(span.start))
            self._tensors[text] = types
        return self._tensors[text]

    def read(self, span: Span) -> Any:
        """The attribute or type that fills `span`."""
        scanner = self.scanner
        text = scanner.text[span.start : span.end]
        if text not in self._known:
            self._expansions, self._end = 0, span.end
            with scanner.nested(span.start), self._located():
                value = self._value()
                if scanner.position < span.end:
                    raise scanner.expected("the end of the value")
            self._known[text] = value
        return self._known[text]

    @contextmanager
    def _located(self) -> Iterator[None]:
        start = self.scanner.position
        try:
            yield
        except IRError as error:
            error.location = error.location or self.scanner.location(start)
            raise

    def _value(self) -> Any:
        scanner = self.scanner
        if number := scanner.match(NUMBER):
            dtype = F64 if number[1] or number[2] else I64
            # In a pretty form, a colon past the value brings the op's types.
            if scanner.position != self._end and scanner.accept(":"):
                dtype = self._scalar_type()
            value = parse_number(number[0], dtype)
            return float(rounded(value, dtype)) if dtype.is_float else bool(value) if dtype is I1 else value
        if quoted := scanner.match(STRING):
            return unquote(self._whole(quoted[0]))
        if symbol := scanner.match(SYMBOL):
            return unquote(symbol[1])
        with scanner.nested():
            if scanner.sees("["):
                return tuple([self._value() for _ in scanner.items("[")])
            if scanner.sees("{"):
                return Properties(
                    tuple(sorted((self._property() for _ in scanner.items("{")), key=itemgetter(0)))
                )
            if name := scanner.match(SIGIL_NAME):
                return self._named(name[0], name.start())
            return self._builtin(scanner.require(WORD, "an attribute or a type")[0])

    def _property(self) -> tuple[str, Any, str]:
        """A value that we cannot read keeps its text, as it may still mean something to a compiler."""
        scanner = self.scanner
        name = unquote(scanner.require(KEY, "an attribute's name")[0])
        if not scanner.accept("="):
            return name, True, ""
        span, value = scanner.skip_item(), None
        with suppress(UnsupportedError), scanner.nested(span.start):
            value = self._value()
        return name, value, self._whole(scanner.text[span.start : span.end].strip().replace("\n", " "))

    def _whole(self, text: str) -> str:
        return self.source._replace(text=text).whole()

    def _builtin(self, word: str) -> Any:
        match word:
            case "true" | "false" | "unit":
                return word != "false"
            case "tensor":
                return self._tensor()
            case "array":
                return self._array()
            case "tuple":
                return tuple([self._value() for _ in self.scanner.items("<")])
            case "dense" | "dense_resource" | "opaque":
                return self._dense(is_resource=word != "dense")
        if word in _DTYPES:
            return _DTYPES[word]
        if self.scanner.sees(("<", "(")):
            raise UnsupportedError(f"{word} is not supported")
        raise InvalidError(f"expected an attribute or a type, but found '{word}'")

    def _named(self, name: str, start: int) -> Any:
        scanner = self.scanner
        if "." not in name and not scanner.sees("<"):
            if name not in self._aliases:
                raise MissingAliasError(f"the alias {name} is not defined", scanner.location(start))
            self._expansions += 1
            if self._expansions > _MOST_EXPANSIONS:
                raise InvalidError(f"a value expands past the limit of {_MOST_EXPANSIONS} aliases")
            if (record := self._cached_record(name)) is not None:
                return record
            with scanner.nested(self._aliases[name]):
                return self._value()
        dialect, _, mnemonic = name[1:].partition(".")
        dialect = "ttcore" if dialect == "tt" else dialect
        if name[0] == "!" and mnemonic not in ("device", "global_semaphore", "tile"):
            raise UnsupportedError(f"the type {name} is not supported")
        if name[0] == "!" and mnemonic != "tile":
            # Like the device, a semaphore carries no data.
            return _DEVICE
        fields: tuple[tuple[str, Any], ...] = ()
        if scanner.accept("<"):
            mnemonic = mnemonic or scanner.require(WORD, "the attribute's name")[0]
            fields = self._fields(">")
        return Record(f"{dialect}.{mnemonic}", fields)

    def _cached_record(self, alias: str) -> Record | None:
        """A compiler prints the same layouts and system_desc into every file, each on a line of its own."""

        def line_of(name: str) -> str:
            start = self._aliases.get(name)
            line = None if start is None else _RECORD_LINE.match(self.scanner.text, start)
            return line[0] if line else name

        return _read_record(_BUFFER_ALIAS.sub(lambda used: line_of(used[0]), line_of(alias)))

    def _fields(self, closer: str) -> tuple[tuple[str, Any], ...]:
        """The body of a dialect attribute. Some of tt-mlir's leave out the commas."""
        scanner, fields = self.scanner, []
        with scanner.nested():
            while not scanner.accept(closer):
                key = scanner.match(_FIELD_KEY)
                fields.append((key[1] if key else "", None if key and scanner.sees(",") else self._field()))
                scanner.accept(",")
        return tuple(fields)

    def _field(self) -> Any:
        scanner = self.scanner
        for opener, closer in ("<>", "{}", "[]"):
            if scanner.accept(opener):
                fields = self._fields(closer)
                return tuple(value for _, value in fields) if opener == "[" else Record("", fields)
        if scanner.sees("("):
            return " ".join(scanner.text[slice(*scanner.skip_item())].split())
        if scanner.accept("memref"):
            return self._memref()
        if dimensions := scanner.match(_DIMENSIONS):
            return dimensions[0]
        plain = ("#", "!", '"', "@", "-", "true", "false", "array<", "dense<", "tensor<")
        if scanner.sees(plain) or NUMBER.match(scanner.text, scanner.position):
            return self._value()
        return "".join(scanner.require(_FIELD_WORD, "a value")[0].split())

    def _scalar_type(self) -> DType:
        word = self.scanner.require(WORD, "an element type")[0]
        if word == "complex" and self.scanner.accept("<"):
            word = f"complex<{self.scanner.require(WORD, 'a float type')[0]}>"
            self.scanner.expect(">")
        if word not in _DTYPES:
            if re.fullmatch(r"complex.*|vector|tf32|(i|si|ui|f|bfp_b?f)\d\w*", word):
                raise UnsupportedError(f"the element type {word} is not supported")
            raise InvalidError(f"expected an element type, but found '{word}'")
        return _DTYPES[word]

    def _shaped(self) -> tuple[Shape, DType, bool]:
        """`<2x3xf32`, and whether the elements are tiles."""
        scanner, shape = self.scanner, list[int]()
        scanner.expect("<")
        while extent := scanner.match(_EXTENT):
            if extent[1] == "*":
                raise UnsupportedError("a tensor of unknown rank is not supported")
            if extent[1] == "?" and not self._allows_dynamic:
                raise UnsupportedError("dynamic shapes are not supported here")
            if len(shape) == MAX_RANK:
                raise InvalidError(f"the rank is past the limit of {MAX_RANK}")
            shape.append(DYNAMIC if extent[1] == "?" else int(extent[1]))
        if found := scanner.match(QUANTIZED):
            return tuple(shape), read_quantized(found, _DTYPES, tuple(shape)), False
        if not scanner.sees("!"):
            return tuple(shape), self._scalar_type(), False
        match self._value():
            case DType() as dtype:
                return tuple(shape), dtype, False
            case Record("ttcore.tile", ((_, str(size)), (_, str(name)))):
                if size != f"{TILE}x{TILE}" or name not in _DTYPES:
                    raise UnsupportedError(f"tiles of {size} {name} are not supported")
                return tuple(shape), _DTYPES[name], True
        raise InvalidError("expected an element type")

    def _memref(self) -> Record:
        shape, dtype, tiled = self._shaped()
        self.scanner.expect(",")
        space = self._value()
        self.scanner.expect(">")
        return Record("memref", (("shape", shape), ("dtype", dtype), ("tiled", tiled), ("space", space)))

    def _tensor(self) -> TensorType | Record:
        """Like the device, the id of a trace carries no data."""
        shape, dtype, tiled = self._shaped()
        layout = None
        if self.scanner.accept(","):
            if (encoding := self._value()) == _TRACE_ID:
                self.scanner.expect(">")
                return _DEVICE
            layout, stored = decode_layout(encoding)
            # The binary takes its dtype from the layout, where block floats and booleans may have another.
            dtype = stored if stored.is_block_float or dtype is I1 else dtype.unquantized
        self.scanner.expect(">")
        if tiled and not dtype.is_block_float and layout is None:
            raise UnsupportedError("a tensor of !ttcore.tile elements is not supported")
        if prod(extent or 1 for extent in shape) > MAX_TYPE_ELEMENTS:
            raise InvalidError(
                f"{TensorType(shape, dtype)} is past the limit of {MAX_TYPE_ELEMENTS:,} elements"
            )
        return TensorType(shape, dtype, layout)

    def _array(self) -> tuple[int | float, ...]:
        scanner = self.scanner
        scanner.expect("<")
        dtype, values = self._scalar_type(), list[int | float]()
        while scanner.accept("," if values else ":"):
            values.append(parse_number(scanner.require(_ELEMENT, "a number")[0], dtype))
        scanner.expect(">")
        return tuple(values)

    def _dense(self, is_resource: bool) -> Dense:
        scanner = self.scanner
        body = scanner.require(_DENSE_BODY, "the constant's elements in '<' and '>'")[1]
        scanner.expect(":")
        type_ = self._value()
        if not isinstance(type_, TensorType) or DYNAMIC in type_.shape:
            raise InvalidError("a constant needs a tensor type with a static shape")
        if _ELISION.search(body[:100] + body[-100:] if body.startswith('"') else body):
            raise ElidedError("the constant's data is left out")
        shape, dtype, string = type_.shape, type_.dtype, body.strip()
        if is_resource:
            if (name := unquote(string)) not in self._resources:
                raise ElidedError(f"the file does not hold the data of dense_resource<{name}>")
            string = self._resources[name]
        # A resource's first four bytes state its alignment.
        skipped = 8 * is_resource
        if (blob := self.source.blob(string)) is not None:
            data = blob._replace(start=blob.start + skipped)
            return Weight(lambda: parse_blob(data.digits(), shape, dtype))
        return (
            parse_blob(string[3 + skipped : -1], shape, dtype)
            if is_resource
            else parse_dense(body, shape, dtype)
        )

    @cached_property
    def _resources(self) -> dict[str, str]:
        """The quoted hex string of each resource."""
        text = self.scanner.text
        found = _RESOURCE.finditer(text, max(text.find("{-#"), 0))
        return {unquote(entry[1]): entry[2] for entry in found if entry[2]}


@lru_cache(maxsize=2048)
def _read_record(text: str) -> Record | None:
    """None unless `text` is one record that needs no alias; the caller then reads it in its file."""
    try:
        value = AttributeParser(Scanner(text)).read(Span(0, len(text)))
    except IRError:
        return None
    return value if isinstance(value, Record) else None
