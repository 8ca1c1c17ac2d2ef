"""Lists what programs may rely on. `python -m tests.surface` prints it, to be kept in `stored/` at each release."""

import argparse
import dataclasses
import importlib
import inspect
import re
from enum import Enum
from pathlib import Path
from unittest import mock

from referee.cli.arguments import parse
from tests.garden_party import party


def python_names():
    manual = (Path(__file__).parents[1] / "docs/api.md").read_text(encoding="utf-8")
    for module, listed in re.findall(r"^\| `((?:referee|vision)[\w.]*)` \| (.*)", manual, re.MULTILINE):
        names = vars(importlib.import_module(module))
        for name in (name for name in re.findall(r"`(\w+)", listed) if name in names):
            yield from _described(name, names[name])
            for member in _members(names[name]):
                yield from _described(f"{name}.{member}", getattr(names[name], member, None))


def _members(thing):
    if not inspect.isclass(thing):
        return []
    fields = [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
    return [name for name in (*vars(thing), *fields) if not name.startswith("_")]


def _described(name, thing):
    yield name
    has_own_arguments = inspect.isclass(thing) and not issubclass(thing, Exception | Enum)
    if inspect.isfunction(thing) or inspect.ismethod(thing) or has_own_arguments:
        for place, each in enumerate(inspect.signature(thing).parameters.values()):
            yield f"{name}({each.name})" + ("" if each.kind is each.KEYWORD_ONLY else f" at {place}")


def flags(parser=None):
    if parser is None:
        with mock.patch.object(argparse.ArgumentParser, "parse_args", autospec=True) as parse_args:
            parse([])
        parser = parse_args.call_args.args[0]
    for action in parser._actions:
        yield from (f"{parser.prog} {flag}" for flag in action.option_strings)
        for command in action.choices.values() if isinstance(action.choices, dict) else ():
            yield from flags(command)


def routes():
    with party() as game:
        spec = game.served.api.get(f"{game.served.url}/openapi.json").json()
    for path, methods in spec["paths"].items():
        for method, route in methods.items():
            yield f"{method.upper()} {path}"
            yield from (f"{method.upper()} {path} {each['name']}" for each in route.get("parameters", ()))
    yield from (f"state.{name}" for name in spec["components"]["schemas"]["State"]["properties"])


def surface():
    return {*python_names(), *flags(), *routes()}


if __name__ == "__main__":
    print(*sorted(surface()), sep="\n")
