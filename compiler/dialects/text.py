"""The entry points for reading and printing MLIR text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

from compiler.dialects.reading.dynamic.reader import RefiningReader
from compiler.dialects.reading.dynamic.symbols import Extents, Signature
from compiler.dialects.reading.functions import FunctionReader, Reading, is_const_eval
from compiler.dialects.reading.lenient import LenientReader
from compiler.dialects.reading.mesh_fit import require_fit, run_line_mesh
from compiler.dialects.reading.pasted import extract
from compiler.ir.chip import Chip
from compiler.ir.errors import DynamicError, InvalidError, IRError, MissingAliasError, UnsupportedError
from compiler.ir.graph import Function, Module, Refinement, Value
from compiler.ir.limits import MAX_FILE_OPS, require_computable
from compiler.ir.locations import Location
from compiler.ir.mesh import Mesh
from compiler.ir.parsing.attributes import AttributeParser
from compiler.ir.parsing.blobs import Blob, Source, without_blobs
from compiler.ir.parsing.modules import ParsedFunction, ParsedModule, Parser, count_ops
from compiler.ir.parsing.scanner import LOOSELY_QUOTED, SYMBOL, Scanner, unquote
from compiler.ir.printing.printer import print_module
from compiler.ir.programs import callees
from compiler.ir.syntax.chips import decode_chip
from compiler.ir.verifier import verify

__all__ = [
    "Dynamic",
    "Entry",
    "Expected",
    "is_lit_test",
    "join",
    "parse_module",
    "print_module",
    "read_entries",
    "read_known_ops",
    "unrefined_text",
]

# Code, in which a string may hold anything; or else a comment, or the fence of a Markdown block.
_CODE = re.compile(rf'((?:[^"/`]++|{LOOSELY_QUOTED}|/(?!/))++)|//.*|```\w*')
_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
_SPLIT = re.compile(r"// ?-----(?:// IR Dump ?(.*?)(?: //----- //)?)?[ \t]*$", re.MULTILINE)
_RUN_LINE = re.compile(r"//\s*RUN:")
_LISTED_LINES = 8
_CALLED_COMPUTATION = re.compile(r"called_computations\s*=\s*\[@([\w.$-]+)\]")
_OLD_SPELLING = re.compile(r"#tt\.")
# What only a function with dynamic shapes, or one that computes on extents, has in its text.
_DYNAMIC = re.compile(
    r"tensor<[\dx]*\?|shape_assertion|get_dimension_size|\b(shape\.\w|tensor\.(dim|from_elements)|arith\.)"
)


class Expected(NamedTuple):
    """A `check.expect_*` of StableHLO's own tests. `program` returns the value, and what it should be."""

    check: str
    program: Module
    location: Location


class Dynamic(NamedTuple):
    """A function whose arguments have `?` extents. `refined` gives its static form, or why there is none.

    `body` is the function's text, whose assertions hint at the extents that it takes.
    """

    signature: Signature
    args: list[Value]
    body: str
    refined: "Callable[[Extents], Entry]"


class Entry(NamedTuple):
    """One function of a file, as a module of its own with the helpers that it loads; or why it is refused.

    `name` is None where a whole part of the file is unreadable. `scope` tells the file's modules apart.
    `dump` is the heading of the part, if it is one of a compiler's dumps. The last `elided` arguments
    stand for constants whose data the text left out. `notes` tell the user how the text was taken.
    A function that is `dynamic` has a DynamicError for its program, until it is refined.
    """

    name: str | None
    program: Module | IRError
    scope: int = 0
    dump: str | None = None
    elided: int = 0
    notes: tuple[str, ...] = ()
    expected: tuple[Expected, ...] = ()
    dynamic: Dynamic | None = None


def parse_module(text: str, extents: Extents | None = None) -> Module:
    """The one verified module in `text`; of a compiler's dumps, the first. `extents` refine a dynamic one."""
    # IR whose collectives do not fit the mesh is still read, so that blame can name the pass behind it.
    entries = _unfitted_entries(text, FunctionReader, oversized=False)
    if extents:
        entries = [e.dynamic.refined(extents)._replace(scope=e.scope) if e.dynamic else e for e in entries]
    if entries[0].dump is None and entries[-1].scope != entries[0].scope:
        join(entries)
        raise InvalidError("expected one module, but there are several", Location(1, 1))
    return join([entry for entry in entries if entry.scope == entries[0].scope])


def join(entries: list[Entry]) -> Module:
    """The module that the entries of one scope came from. Raises the first refusal among them."""
    modules = []
    for entry in entries:
        if isinstance(entry.program, IRError):
            raise entry.program
        modules.append(entry.program)
    functions = {function.name: function for module in modules for function in module.functions}
    return replace(modules[0], functions=list(functions.values()))


def unrefined_text(module: Module) -> str | None:
    """The dynamic module that this one was refined from. None if there is none, or after any edit."""
    origin = module.refinement
    if origin is None or origin.text is None:
        return None
    printed = {print_module(Module([function])) for function in (module.entry, origin.function)}
    return origin.text() if len(printed) == 1 else None


def read_known_ops(text: str | Source) -> list[Module]:
    """Each function in `text`, of any size, without the ops that we lack. Raises the first other refusal."""
    return [join([entry]) for entry in read_entries(text, LenientReader, oversized=True)]


def read_entries(
    text: str | Source, reader: type[FunctionReader] = FunctionReader, *, oversized: bool = False
) -> list[Entry]:
    """Each function in `text` that is not another's helper. Never empty, and never raises.

    With `oversized`, a function may be too large to be given values: `require_computable` then tells.
    """
    return [_fitted(entry) for entry in _unfitted_entries(text, reader, oversized)]


def _fitted(entry: Entry) -> Entry:
    """Refuses a source whose collectives do not fit its mesh. In a compiler's output, that is a finding."""
    if isinstance(entry.program, Module) and (entry.dump is None or entry.scope == 0):
        try:
            require_fit(entry.program.entry)
        except IRError as error:
            return entry._replace(program=error)
    return entry


def _unfitted_entries(source: str | Source, reader: type[FunctionReader], oversized: bool) -> list[Entry]:
    try:
        text, blobs = without_blobs(source) if isinstance(source, str) else source
    except IRError as error:
        return [Entry(None, InvalidError(error.cause, Location(1, 1)))]
    if count_ops(text) > MAX_FILE_OPS:
        return [
            Entry(None, InvalidError(f"the file is past the limit of {MAX_FILE_OPS:,} ops", Location(1, 1)))
        ]
    plain = _COLOUR.sub("", text.removeprefix("\ufeff")).replace("\r\n", "\n").replace("\r", "\n")
    entries = _entries(plain, blobs, reader, oversized)
    if any(isinstance(entry.program, InvalidError) for entry in entries):
        extracted = extract(plain)
        if extracted is not None and extracted.text.split() != plain.split():
            entries = (
                _noting(_entries(extracted.text, blobs, reader, oversized), extracted.left_out) or entries
            )
    return entries or [Entry(None, _no_function(text))]


def _noting(entries: list[Entry], left_out: list[int]) -> list[Entry]:
    if entries and left_out:
        lines = ", ".join(map(str, left_out[:_LISTED_LINES])) + ", ..." * (len(left_out) > _LISTED_LINES)
        note = f"left out, as prose or an echo: what looks like MLIR in line {lines}"
        entries[0] = entries[0]._replace(notes=(*entries[0].notes, note))
    return entries


def _entries(
    text: str, blobs: tuple[Blob, ...], reader: type[FunctionReader], oversized: bool
) -> list[Entry]:
    entries: list[Entry] = []
    mesh = run_line_mesh(text)
    for scanner, dump in _parts(text):
        try:
            modules = Parser(scanner).modules()
            if dump is not None and not modules and "module" not in scanner.text:
                raise scanner.error("the dump is cut off", 0)
        except IRError as error:
            entries.append(Entry(None, error, len(entries), dump))
            continue
        attributes = AttributeParser(scanner, blobs)
        for module in _with_hoisted_functions(modules):
            scope = len(entries)
            found = _ModuleReader(module, attributes, reader, oversized, mesh).entries()
            entries += [entry._replace(scope=scope, dump=dump) for entry in found]
    return entries


def _with_hoisted_functions(modules: list[ParsedModule]) -> list[ParsedModule]:
    """Moves each function that the CPU module defines to the device module that declares it, as a helper."""
    declared = {function.name for module in modules for function in module.functions if not function.has_body}
    defined = {f.name: f for module in modules for f in module.functions if f.has_body and f.name in declared}
    for module in modules if defined else ():
        module.functions[:] = [
            replace(defined[function.name], is_private=True) if function.name in defined else function
            for function in module.functions
            if function is not defined.get(function.name)
        ]
    return modules


def is_lit_test(text: str) -> bool:
    return _RUN_LINE.search(text) is not None


def _no_function(text: str) -> IRError:
    if is_lit_test(text):
        return UnsupportedError("this lit test has no function of its own", Location(1, 1))
    return InvalidError("there is no function", Location(1, 1))


def _parts(text: str) -> Iterator[tuple[Scanner, str | None]]:
    """The text between `// -----` lines, without comments. Inside a whole module such a line is a comment."""
    pieces = _SPLIT.split(text)
    codes, headings = [_CODE.sub(r"\1", piece) for piece in pieces[::2]], [None, *pieces[1::2]]
    depths = [code.count("{") - code.count("}") for code in codes]
    is_whole = sum(depths) == 0
    start, line, depth = 0, 1, 0
    for end, opened in enumerate(depths, 1):
        depth += opened
        if not (is_whole and depth):
            code = "".join(codes[start:end])
            yield Scanner(code, line), headings[start]
            start, line = end, line + code.count("\n")


class _ModuleReader:
    def __init__(
        self,
        parsed: ParsedModule,
        attributes: AttributeParser,
        reader: type[FunctionReader],
        oversized: bool,
        mesh: Mesh | None,
    ) -> None:
        self._parsed = parsed
        self._attributes = attributes
        self._text = attributes.scanner.text
        self._oversized = oversized
        self._profile = "ttnn-2025.01" if _OLD_SPELLING.search(self._text) else "ttnn-0.81"
        self._by_name = {function.name: function for function in reversed(parsed.functions)}
        self._reader = reader(attributes, self._by_name)
        self._reader.run_line_mesh = mesh
        self._read: dict[str, Reading] = {}

    def entries(self) -> Iterator[Entry]:
        called = self._called()
        for parsed in self._parsed.functions:
            try:
                if self._by_name[parsed.name] is not parsed:
                    raise InvalidError(f"the function @{parsed.name} is defined twice")
                is_helper = parsed.name in called or is_const_eval(parsed, self._attributes)
                if parsed.has_body and not is_helper:
                    yield self._static_or_dynamic(parsed)
            except IRError as error:
                yield _refused(parsed, error)

    def _called(self) -> set[str]:
        """The private functions that another function refers to. They are checked through their callers."""
        functions = self._parsed.functions
        # JAX leaves public the reducer that a dynamic `reduce_window` calls.
        private = set(_CALLED_COMPUTATION.findall(self._text))
        private |= {function.name for function in functions if function.is_private}
        if not private:
            return private
        return private & {
            name
            for function in functions
            for symbol in SYMBOL.findall(self._text, *function.text)
            if (name := unquote(symbol)) != function.name
        }

    def _static_or_dynamic(self, parsed: ParsedFunction) -> Entry:
        try:
            return self._entry(parsed, self._reading(parsed))
        except UnsupportedError:
            if not self._may_be_dynamic or parsed.is_excerpt:
                raise
        attributes = self._dynamic_attributes
        args = RefiningReader.declared_arguments(attributes, self._by_name, parsed)
        body = self._text[slice(*parsed.text)]
        signature = Signature.read([arg.type for arg in args], body)
        if not signature.names:
            return self._refined(parsed, signature, {})
        cause = f"@{parsed.name} has the dynamic extent(s) {', '.join(signature.names)}, which need values"
        dynamic = Dynamic(signature, args, body, partial(self._refined, parsed, signature))
        return Entry(parsed.name, DynamicError(cause, parsed.location), dynamic=dynamic)

    @cached_property
    def _may_be_dynamic(self) -> bool:
        return type(self._reader) is FunctionReader and _DYNAMIC.search(self._text) is not None

    @cached_property
    def _dynamic_attributes(self) -> AttributeParser:
        return self._attributes.allowing_dynamic()

    def _refined(self, parsed: ParsedFunction, signature: Signature, extents: Extents) -> Entry:
        try:
            shapes = signature.naming(extents).shapes(extents)
            reading = RefiningReader(self._dynamic_attributes, self._by_name, shapes).read(parsed)
            entry = self._entry(parsed, reading)
        except IRError as error:
            return _refused(parsed, error)
        if extents and isinstance(entry.program, Module):
            text = None if entry.elided or entry.expected else self._as_main(parsed)
            whole = None if text is None else self._attributes.source._replace(text=text).whole
            entry.program.refinement = Refinement(dict(extents), entry.program.entry.clone(), whole)
        return _fitted(entry)

    def _as_main(self, parsed: ParsedFunction) -> str | None:
        """The module's text with this function as @main, if the text holds nothing but it and its helpers."""
        functions = self._parsed.functions
        is_alone = self._text.count("func.func") == len(functions) == len(self._called()) + 1
        if not is_alone or parsed.name == "main":
            return self._text if is_alone else None
        text, count = re.subn(rf"@{re.escape(parsed.name)}(?=\()", "@main", self._text)
        return text if count == 1 and "main" not in self._by_name else None

    def _entry(self, parsed: ParsedFunction, reading: Reading) -> Entry:
        entry = reading.function
        helpers = callees([entry], self._helper)
        cached, programs = ([x for x in helpers if x.const_eval is kind] for kind in (True, False))
        module = Module([*cached, entry, *programs], self._chip(entry), self._profile)
        verify(module)
        if not self._oversized:
            for function in module.functions:
                require_computable(function)
        expected = tuple(
            Expected(check, Module([_returning(entry, [actual, right])]), location)
            for check, actual, right, location in reading.expectations
        )
        if expected:
            tested = [expectation.actual for expectation in reading.expectations]
            module.functions[len(cached)] = _returning(entry, entry.returns or tested)
        notes = tuple(self._notes(parsed, reading))
        return Entry(parsed.name, module, elided=len(reading.elided), notes=notes, expected=expected)

    def _helper(self, name: str) -> Function | None:
        return self._reading(self._by_name[name]).function if name in self._by_name else None

    def _notes(self, parsed: ParsedFunction, reading: Reading) -> Iterator[str]:
        if parsed.is_excerpt:
            yield "an excerpt: values that it does not define are arguments"
        if reading.dropped:
            yield f"left out, since an alias in it is not defined: {', '.join(sorted(reading.dropped))}"
        if reading.elided:
            lines = ", ".join(dict.fromkeys(str(location.line) for location in reading.elided))
            yield f"constants whose data is left out (line {lines}) are the last arguments"

    def _reading(self, parsed: ParsedFunction) -> Reading:
        if parsed.name not in self._read:
            self._read[parsed.name] = self._reader.read(parsed)
        return self._read[parsed.name]

    def _chip(self, function: Function) -> Chip | None:
        attrs = self._parsed.attrs
        span = attrs.get("ttcore.system_desc") or attrs.get("tt.system_desc")
        try:
            return None if span is None else decode_chip(self._attributes.read(span))
        except MissingAliasError:
            # The chip decides whether TTNN is legal, but not what a source computes.
            if function.dialect == "ttnn":
                raise
            return None


def _refused(parsed: ParsedFunction, error: IRError) -> Entry:
    return Entry(parsed.name, type(error)(error.cause, error.location or parsed.location, error.op))


def _returning(function: Function, values: list[Value]) -> Function:
    part = replace(function, returns=values, result_types=[value.type for value in values]).clone()
    part.remove_dead_ops()
    return part
