"""Turns a Lua file into a `Script`, in one walk over its tree."""

import math
import re
from collections.abc import Collection
from dataclasses import replace
from operator import attrgetter
from typing import TYPE_CHECKING

from viewer.files.errors import InputError
from viewer.files.limits import MAX_NESTING
from viewer.files.lua import arithmetic
from viewer.files.lua.constants import Constants
from viewer.files.lua.script import Class, Script
from viewer.files.lua.syntax import is_open_string, parse, syntax_error
from viewer.files.lua.values import Boolean, Call, Nil, Number, String, Table, Value, Worked, numbers_in
from viewer.files.text import TextFile

if TYPE_CHECKING:
    from tree_sitter import Node

Names = tuple[str, ...]

_EXPRESSIONS = frozenset({"function_call", "table_constructor", "parenthesized_expression"})
_LEAVES = frozenset({"identifier", "comment", "number", "string", "parameters"})
# No call, table or assignment can be written without one of these.
_WORTH_SEARCHING = re.compile(r"""[({"'=]|\[\[""")
# Most entries of a table are such, and a pattern reads them in a third of the time that their nodes take.
_PLAIN_ENTRY = re.compile(r"(?:(\w+) *= *)?(-?[0-9]{1,15}(?:\.[0-9]*)?)")


def read_script(file: TextFile, random_functions: Collection[str] = ()) -> Script:
    """Read a file. Each of `random_functions` draws a whole number from 1 to n, or from a to b.

    A syntax error is kept in the script. A file past a limit raises `InputError`.
    """
    root = parse(file)
    script = None if root.has_error else _Walk(file, root, random_functions).read()
    return script or Script(file, error=syntax_error(file, root))


class _Walk:
    """It recurses only into brackets, which are limited. Statements and chains of operators wait on a list."""

    def __init__(self, file: TextFile, root: "Node", random_functions: Collection[str]) -> None:
        self._script = Script(file)
        self._text = file.text
        self._random_functions = random_functions
        self._constants = Constants(root, file.text)
        self._waiting: list[tuple[Node, int, str]] = [(root, 0, "")]
        #: The class whose method is being read.
        self._owner = ""
        self._has_open_string = False

    def read(self) -> Script | None:
        """None if it meets a string that Lua would refuse."""
        script, waiting = self._script, self._waiting
        # The list grows as it is read. So a class, at the top of a file, is met before the bodies of its methods.
        for node, depth, self._owner in waiting:
            self._search(node, depth)
        script.calls.sort(key=attrgetter("start"))
        script.tables.sort(key=attrgetter("start"))
        script.assignments.sort(key=lambda assignment: assignment[1].start)
        return None if self._has_open_string else script

    def _search(self, node: "Node", depth: int) -> None:
        """Read what stands directly in a node that has no value of its own."""
        kind, children = node.type, node.named_children
        if kind == "block":
            depth = self._deeper(node, depth)
        elif kind == "function_declaration" and children[0].type == "method_index_expression":
            self._owner = self._source(children[0].named_children[0])
        for child in children:
            kind = child.type
            if kind in _EXPRESSIONS:
                self._value(child, depth)
            elif kind == "assignment_statement":
                self._assignment(child, depth)
            elif kind not in _LEAVES:
                self._put_off(child, depth)

    def _assignment(self, node: "Node", depth: int) -> None:
        targets, *_, expressions = node.named_children
        self._put_off(targets, depth)
        variables = map(self._source, targets.children_by_field_name("name"))
        for expression in expressions.children_by_field_name("value"):
            if variable := next(variables, ""):
                self._script.assignments.append((variable, self._value(expression, depth, (variable,))))
            else:
                self._value(expression, depth)

    def _put_off(self, node: "Node", depth: int) -> None:
        if _WORTH_SEARCHING.search(self._text, node.start_byte, node.end_byte):
            self._waiting.append((node, depth, self._owner))

    def _value(self, node: "Node", depth: int, names: Names = ()) -> Value:  # noqa: C901 - one branch a kind
        kind, start, stop = node.type, node.start_byte, node.end_byte
        if kind == "number":
            return arithmetic.literal(self._text, start, stop)
        if kind == "string":
            return self._string(start, stop)
        if kind == "identifier":
            # Other rows may use the name too, so its number is not changed through it.
            constant = self._constants.value_of(self._text[start:stop], start)
            return Value(start, stop) if constant is None else Worked(start, stop, constant)
        if kind == "unary_expression" and self._text[start] == "-":
            operand = self._value(node.named_children[-1], self._deeper(node, depth))
            return arithmetic.negated(self._text, start, stop, operand)
        if kind == "table_constructor":
            return self._table(node, self._deeper(node, depth), names)
        if kind == "function_call":
            return self._call(node, self._deeper(node, depth), names)
        if kind in ("true", "false", "nil"):
            return Nil(start, stop) if kind == "nil" else Boolean(start, stop, kind == "true")
        if kind == "binary_expression":
            return self._chain(node, depth)
        if kind == "parenthesized_expression":
            return self._value(_operands(node)[0], self._deeper(node, depth), names)
        if kind == "dot_index_expression" and self._text.startswith("self.", start):
            return self._own_field(start, stop)
        self._put_off(node, depth)
        return Value(start, stop)

    def _string(self, start: int, stop: int) -> String:
        text = self._text
        self._has_open_string |= is_open_string(text[start:stop])
        quote = text.index("[", start + 1) + 1 - start if text[start] == "[" else 1
        return String(start, stop, text[start + quote : stop - quote])

    def _table(self, node: "Node", depth: int, names: Names) -> Table:
        table = Table(node.start_byte, node.end_byte, names)
        self._script.tables.append(table)
        for entry in _operands(node):
            if plain := _PLAIN_ENTRY.fullmatch(self._text, entry.start_byte, entry.end_byte):
                value: Value = Number(*plain.span(2), float(plain[2]))
                if plain[1]:
                    table.fields[plain[1]] = value
                else:
                    table.items.append(value)
            elif len(parts := entry.named_children) == 1:
                table.items.append(value := self._value(parts[0], depth, names))
            elif self._text[entry.start_byte] != "[":
                name = self._source(parts[0])
                value = table.fields[name] = self._value(parts[-1], depth, (*names, name))
            else:
                key = self._value(_operands(entry)[0], depth)
                name = key.value if isinstance(key, String) else self._script.source(key)
                value = self._value(parts[-1], depth, (*names, name))
                if isinstance(key, String):
                    table.fields[name] = value
            table.values.append(value)
        return table

    def _call(self, node: "Node", depth: int, names: Names) -> Value:
        parts = node.named_children
        receiver, name, is_method = self._callee(parts[0], depth - 1)
        makes_class = is_method and name == "new" and len(names) == 1
        arguments = [self._value(part, depth, names if makes_class else ()) for part in _operands(parts[-1])]
        call = Call(node.start_byte, node.end_byte, receiver, name, is_method, arguments)
        self._script.calls.append(call)
        for argument in arguments:
            if isinstance(argument, Table):
                argument.argument_of = name
                if makes_class:
                    self._script.classes[names[0]] = Class(names[0], receiver, argument)
        if not receiver and name in self._random_functions and (bounds := numbers_in(arguments)):
            return arithmetic.ranged(call.start, call.stop, bounds)
        if name == "rad" and receiver == "math" and len(arguments) == 1 and isinstance(arguments[0], Number):
            return arithmetic.scaled(call.start, call.stop, arguments[0], math.pi / 180)
        return call

    def _callee(self, node: "Node", depth: int) -> tuple[str, str, bool]:
        kind = node.type
        if kind == "identifier":
            return "", self._source(node), False
        if kind not in ("method_index_expression", "dot_index_expression"):
            self._value(node, depth + 1)
            return self._source(node), "", False
        parts = node.named_children
        if parts[0].type != "identifier":
            self._value(parts[0], depth + 1)
        return self._source(parts[0]), self._source(parts[-1]), kind == "method_index_expression"

    def _chain(self, node: "Node", depth: int) -> Value:
        """A run of operators, which the tree nests to the left however long it is."""
        steps = []
        while node.type == "binary_expression":
            left, operator, right = (child for child in node.children if not child.is_extra)
            if operator.type not in arithmetic.OPERATORS:
                self._put_off(node, depth)
                value = Value(node.start_byte, node.end_byte)
                break
            steps.append((node, operator, right))
            node = left
        else:
            value = self._value(node, depth)
        for whole, operator, right in reversed(steps):
            sign, operand = (operator.type, operator.start_byte), self._value(right, depth)
            value = arithmetic.combined(whole.start_byte, whole.end_byte, value, *sign, operand)
        return value

    def _own_field(self, start: int, stop: int) -> Value:
        """`self.name` in a method. Other rows may use the field too, so a number is not changed through it."""
        owner = self._script.classes.get(self._owner)
        value = owner.table.fields.get(self._text[start + len("self.") : stop]) if owner else None
        if isinstance(value, Number):
            return Worked(start, stop, value.value, value.spread)
        return replace(value, start=start, stop=stop) if isinstance(value, String | Boolean) else Value(start, stop)

    def _deeper(self, node: "Node", depth: int) -> int:
        if depth >= MAX_NESTING:
            file = self._script.file
            cause = f"this is nested deeper than the limit of {MAX_NESTING} levels"
            raise InputError(cause, file.path, int(file.lines_of(node.start_byte)))
        return depth + 1

    def _source(self, node: "Node") -> str:
        return self._text[node.start_byte : node.end_byte]


def _operands(node: "Node") -> list["Node"]:
    """A node's named children, without comments."""
    return [child for child in node.named_children if not child.is_extra]
