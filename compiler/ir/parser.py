"""Reads the structure of MLIR text: modules, functions and ops. Attributes and types stay unread spans.

What they mean is for the dialects to say, one function at a time, so that one function cannot spoil another.
"""

import re
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from compiler.ir.attribute_parser import KEY, SIGIL_NAME
from compiler.ir.errors import IRError, Location, UnsupportedError
from compiler.ir.limits import MAX_OPS
from compiler.ir.scanner import BRACES, QUOTED, STRING, SYMBOL, WORD, Scanner, Span, unquote

# A unit attribute has no value.
Dictionary = dict[str, Span | None]

_VALUE = re.compile(r"%[\w.$-]+")
_USE = re.compile(rf"{_VALUE.pattern}(?:#\d+)?")
_RESULT = re.compile(rf"({_VALUE.pattern})(?:\s*:\s*(\d{{1,3}}))?")
_DEFINITION = re.compile(r"%[\w.$:-]+\s*=")
_PLAIN_TENSOR = re.compile(r"tensor<[^<>()\n]*>")
_TYPE_NAME = re.compile(r"!?[A-Za-z_][\w.$]*")
_VISIBILITY = re.compile(r"(public|private|nested)\b")
_BLOCK_LABEL = re.compile(r"\^[\w.$-]+")
_LOC = re.compile(r"loc\s*(?=\()")
_ATOM = re.compile(rf"{QUOTED}|[#!@%]?[\w.$+-]+")
_RESOURCES = re.compile(r"\{-#.*?#-\}", re.DOTALL)
_MODULES = ("module", "builtin.module", "ttcore.device_module", "ttcore.cpu_module")
_MODULES += ("tt.device_module", "tt.cpu_module")
_MEMBER = re.compile(rf'"?(func\.func|{"|".join(_MODULES)})\b|}}|{SIGIL_NAME.pattern}\s*=|{{-#|\Z')
_OTHER_TOKEN = re.compile(rf"->|{_ATOM.pattern}|[^][(){{}}<>]")


class Use(NamedTuple):
    name: str
    position: int


class ParsedOp(NamedTuple):
    """`operand_types` is None where the syntax does not repeat them."""

    name: str
    results: list[str]
    operands: list[Use]
    attrs: Dictionary
    operand_types: list[Span] | None
    result_types: list[Span]
    location: Location


class Argument(NamedTuple):
    name: str
    type: Span
    attrs: Dictionary


@dataclass
class ParsedFunction:
    """`error` is what stopped the body from being read to its end. A declaration has no body."""

    name: str
    location: Location
    args: list[Argument] = field(default_factory=list)
    result_types: list[Span] = field(default_factory=list)
    attrs: Dictionary = field(default_factory=dict)
    ops: list[ParsedOp] = field(default_factory=list)
    has_body: bool = False
    error: IRError | None = None


class ParsedModule(NamedTuple):
    """The functions of one symbol table. `attrs` includes those of the modules around it."""

    attrs: Dictionary
    functions: list[ParsedFunction]


class Parser:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self._modules: list[ParsedModule] = []

    def modules(self) -> list[ParsedModule]:
        """Every module that has functions; bare functions count as one."""
        scanner = self.scanner
        if excess := next(islice(_DEFINITION.finditer(scanner.text), MAX_OPS, None), None):
            raise scanner.error(f"the module is past the limit of {MAX_OPS:,} ops", excess.start())
        self._members({})
        if not scanner.at_end:
            raise scanner.expected("a module or a function")
        return [module for module in self._modules if module.functions]

    def _members(self, attrs: Dictionary) -> None:
        scanner, module = self.scanner, ParsedModule(attrs, [])
        self._modules.append(module)
        while not scanner.at_end and not scanner.sees("}"):
            start = scanner.position
            if scanner.match(_RESOURCES):
                continue
            if scanner.match(SIGIL_NAME):
                scanner.expect("=")
                self._skip_value()
                continue
            token = scanner.require(KEY, "a module or a function")[0]
            name, is_generic = unquote(token), token.startswith('"')
            if name in _MODULES:
                with scanner.nested():
                    self._module(attrs, is_generic)
            elif name == "func.func":
                function = ParsedFunction("", scanner.location(start))
                (self._generic_function if is_generic else self._function)(function)
                module.functions.append(function)
            elif (
                re.fullmatch(r"\w+\.[\w.]+", name)
                and not name.startswith("func.")
                and scanner.sees(("@", "(", '"', "p"))
            ):
                # A device, mesh or global: a symbol that only ops unknown to us can use.
                while not _MEMBER.match(scanner.text, scanner.position):
                    self._skip_token()
            else:
                scanner.move(start)
                raise scanner.expected("a module or a function")
            self._skip_location()

    def _skip_token(self) -> None:
        if self.scanner.sees(("(", "[", "{", "<")):
            self.scanner.skip_group()
        else:
            self.scanner.require(_OTHER_TOKEN, "a module or a function")

    def _skip_value(self) -> None:
        scanner = self.scanner
        if not scanner.sees(("(", "[", "{")):
            scanner.require(_ATOM, "an attribute or a type")
        if scanner.sees(("(", "[", "{", "<")) and not scanner.sees("{-#"):
            scanner.skip_group()
        if scanner.accept(":") or scanner.accept("->"):
            self._types()

    def _skip_location(self) -> None:
        if self.scanner.match(_LOC):
            self.scanner.skip_group()

    def _module(self, outer: Dictionary, is_generic: bool) -> None:
        scanner, attrs = self.scanner, dict(outer)
        first = len(self._modules)
        if is_generic:
            self._open_region()
        else:
            scanner.match(SYMBOL)
            if scanner.accept("attributes"):
                attrs |= self._dictionary()
        scanner.expect("{")
        if scanner.match(_BLOCK_LABEL):
            scanner.expect(":")
        self._members(attrs)
        scanner.expect("}")
        if is_generic:
            trailing = self._close_region()
            for module in self._modules[first:]:
                module.attrs.update(trailing | module.attrs)

    def _open_region(self) -> Dictionary:
        self.scanner.expect("(")
        self.scanner.expect(")")
        properties = self._properties()
        self.scanner.expect("(")
        return properties

    def _close_region(self) -> Dictionary:
        self.scanner.expect(")")
        attrs = self._dictionary()
        self._signature()
        return attrs

    def _function(self, function: ParsedFunction) -> None:
        scanner = self.scanner
        scanner.match(_VISIBILITY)
        function.name = unquote(scanner.require(SYMBOL, "the function's name, such as @main")[1])
        function.args = self._arguments()
        if scanner.accept("->"):
            function.result_types = self._types()
        if scanner.accept("attributes"):
            function.attrs = self._dictionary()
        if scanner.sees("{") and not scanner.sees("{-#"):
            self._body(function)
        elif any(arg.name for arg in function.args) and not _MEMBER.match(scanner.text, scanner.position):
            raise scanner.expected("'{'")

    def _generic_function(self, function: ParsedFunction) -> None:
        scanner = self.scanner
        function.attrs = self._open_region()
        if not scanner.sees("{"):
            raise scanner.expected("'{'")
        self._body(function)
        function.attrs |= self._close_region()
        name, signature, arg_attrs = map(function.attrs.get, ("sym_name", "function_type", "arg_attrs"))
        if name is None or signature is None:
            raise scanner.error("a function needs a sym_name and a function_type")
        with scanner.nested(name.start):
            function.name = unquote(scanner.require(STRING, "the function's name")[0])
        with scanner.nested(signature.start):
            self._types()
            scanner.expect("->")
            function.result_types = self._types()
        if arg_attrs is not None:
            with scanner.nested(arg_attrs.start):
                for arg, _ in zip(function.args, scanner.items("["), strict=False):
                    arg.attrs.update(self._dictionary())
        function.has_body = bool(function.ops or function.error)

    def _arguments(self) -> list[Argument]:
        args = []
        for _ in self.scanner.items("("):
            if name := self.scanner.match(_VALUE):
                self.scanner.expect(":")
            args.append(Argument(name[0] if name else "", self._type(), self._dictionary()))
            self._skip_location()
        return args

    def _body(self, function: ParsedFunction) -> None:
        scanner = self.scanner
        start, function.has_body = scanner.position, True
        try:
            scanner.expect("{")
            if scanner.match(_BLOCK_LABEL):
                function.args = self._arguments() if scanner.sees("(") else []
                scanner.expect(":")
            while not scanner.accept("}"):
                function.ops.append(self._op())
        except IRError as error:
            function.error = error
            scanner.move(start)
            try:
                scanner.skip_group(BRACES)
            except IRError:
                raise error from None
            # With a brace lost or gained, what follows makes no sense, and the first error says why.
            if not (_MEMBER.match(scanner.text, scanner.position) or scanner.sees((")", "loc"))):
                raise

    def _op(self) -> ParsedOp:
        scanner, results = self.scanner, list[str]()
        location = scanner.location()
        while scanner.sees("%") if not results else scanner.accept(","):
            name, count = scanner.require(_RESULT, "a result's name").groups()
            results += [name] + [f"{name}#{index}" for index in range(1, int(count or 1))]
        if results:
            scanner.expect("=")
        if scanner.sees("^"):
            raise UnsupportedError("a function of several blocks is not supported", location)
        if quoted := scanner.match(STRING):
            op = self._generic_op(unquote(quoted[0]), results, location)
        else:
            op = self._custom_op(results, location)
        self._skip_location()
        return op

    def _generic_op(self, name: str, results: list[str], location: Location) -> ParsedOp:
        operands, attrs = self._uses("("), self._properties()
        if self.scanner.sees(("(", "[")):
            raise UnsupportedError("this op, with its regions, is not supported", location, name)
        attrs |= self._dictionary()
        return ParsedOp(name, results, operands, attrs, *self._signature(), location)

    def _custom_op(self, results: list[str], location: Location) -> ParsedOp:
        scanner = self.scanner
        word = scanner.require(WORD, "an op or '}'")
        name = {"return": "func.return", "call": "func.call"}.get(word[0], word[0])
        if name == "func.return":
            operands, types = self._bare_uses(), list[Span]()
            while operands and scanner.accept("," if types else ":"):
                types.append(self._type())
            return ParsedOp(name, results, operands, {}, types, [], location)
        if name in ("tensor.empty", "ttir.empty"):
            operands, attrs = self._uses("("), self._dictionary()
            scanner.expect(":")
            return ParsedOp(name, results, operands, attrs, None, [self._type()], location)
        if name == "ttir.to_layout":
            operands, attrs = self._bare_uses(), self._dictionary()
            scanner.expect(":")
            types = [self._type()]
            scanner.expect("into")
            types.append(self._type())
            attrs |= self._dictionary()
            return ParsedOp(
                name, results, operands, attrs, types, self._types() if scanner.accept("->") else [], location
            )
        if name == "func.call":
            callee, operands = scanner.require(SYMBOL, "a function's name"), self._uses("(")
        elif name in ("ttcore.load_cached", "tt.load_cached"):
            scanner.expect("(")
            callee = scanner.require(SYMBOL, "a function's name")
            scanner.expect(",")
            operands = self._uses("[")
            scanner.expect(")")
        elif "." in name:
            raise UnsupportedError("this op is not supported", location, name)
        else:
            scanner.move(word.start())
            raise scanner.expected("an op or '}'")
        attrs = {"callee": Span(*callee.span()), **self._dictionary()}
        return ParsedOp(name, results, operands, attrs, *self._signature(), location)

    def _use(self) -> Use:
        found = self.scanner.require(_USE, "a value such as %0")
        return Use(found[0].removesuffix("#0"), found.start())

    def _uses(self, opener: str) -> list[Use]:
        return [self._use() for _ in self.scanner.items(opener)]

    def _bare_uses(self) -> list[Use]:
        uses: list[Use] = []
        while self.scanner.accept(",") if uses else self.scanner.sees("%"):
            uses.append(self._use())
        return uses

    def _properties(self) -> Dictionary:
        if not self.scanner.accept("<"):
            return {}
        attrs = self._dictionary()
        self.scanner.expect(">")
        return attrs

    def _dictionary(self) -> Dictionary:
        scanner, attrs = self.scanner, Dictionary()
        if scanner.sees("{"):
            for _ in scanner.items("{"):
                key = scanner.require(KEY, "an attribute's name")
                if (name := unquote(key[0])) in attrs:
                    raise scanner.error(f"the attribute {name} is given twice", key.start())
                attrs[name] = scanner.skip_item() if scanner.accept("=") else None
        return attrs

    def _signature(self) -> tuple[list[Span], list[Span]]:
        self.scanner.expect(":")
        if not self.scanner.sees("("):
            raise self.scanner.expected("the operands' types in '(' and ')'")
        operands = self._types()
        self.scanner.expect("->")
        return operands, self._types()

    def _types(self) -> list[Span]:
        """One type, or several in parentheses, where each may have attributes."""
        if not self.scanner.sees("("):
            return [self._type()]
        types = []
        for _ in self.scanner.items("("):
            types.append(self._type())
            self._dictionary()
        return types

    def _type(self) -> Span:
        scanner = self.scanner
        if plain := scanner.match(_PLAIN_TENSOR):
            return Span(*plain.span())
        name = scanner.require(_TYPE_NAME, "a type")
        if not scanner.sees("<"):
            return Span(*name.span())
        scanner.skip_group()
        # The device type's parameters say nothing that the system_desc does not.
        return Span(name.start(), name.end() if name[0].endswith(".device") else scanner.position)
