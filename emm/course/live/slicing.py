"""The part of a notebook's code that one statement needs, so that a page runs no more."""

import ast
from collections.abc import Iterator, Sequence
from itertools import chain

from IPython.core.inputtransformer2 import TransformerManager

HARMLESS = {"emm", "print", "display"}  # calling these changes none of their arguments


def needed(cells: Sequence[str]) -> str:
    """The last statement of the last cell, if any, after each earlier one that it may depend on."""
    if not _statements(cells[-1]):
        return ""
    *earlier, last = chain.from_iterable(map(_statements, cells))
    kept = [last]
    wanted = _names(last)
    for statement in reversed(earlier):
        changed = set(_changed(statement))
        if changed & wanted or "*" in changed:  # `import *` may bind any name
            kept.append(statement)
            wanted |= _names(statement)
    return "\n".join(ast.unparse(statement) for statement in reversed(kept))


def _statements(cell: str) -> list[ast.stmt]:
    """A magic needs IPython, and an unfinished exercise may not parse: both are left out."""
    try:
        statements = ast.parse(TransformerManager().transform_cell(cell)).body
    except SyntaxError:
        return []
    return [statement for statement in statements if "get_ipython" not in _names(statement)]


def _names(code: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(code) if isinstance(node, ast.Name)}


def _changed(code: ast.AST) -> Iterator[str]:
    """The names that this binds, or whose objects it may alter."""
    match code:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            yield name
        case ast.alias(name=name, asname=alias):
            yield alias or name.partition(".")[0]
        case ast.Name(id=name, ctx=ast.Store() | ast.Del()):
            yield name
        case (
            ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del())
        ):
            yield from _names(code.value)
        case ast.Expr(value=ast.Call(func=called, args=given)) if not _names(called) & HARMLESS:
            yield from _names(called)
            yield from (argument.id for argument in given if isinstance(argument, ast.Name))
        case ast.comprehension():
            pass  # its variables are its own
        case _:
            for child in ast.iter_child_nodes(code):
                yield from _changed(child)
