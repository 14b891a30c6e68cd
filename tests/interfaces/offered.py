"""Describes what the code on the path offers: Python names, commands and routes, each with its parameters.

At a release, add any newly offered module to OFFERED, and keep the description for good:

    python -m tests.interfaces.offered > tests/interfaces/releases/VERSION.json
"""

import dataclasses
import enum
import inspect
import json
from importlib import import_module
from typing import Protocol

from fastapi import FastAPI
from pydantic import BaseModel
from typer.main import get_command

EXPORTS = None
OFFERED = {
    "config": EXPORTS,
    "device.content": EXPORTS,
    "device.history": EXPORTS,
    "device.simulator": EXPORTS,
    "device.store": EXPORTS,
    "vision.board": EXPORTS,
    "vision.dice": EXPORTS,
    "vision.render": EXPORTS,
    "vision.teaching": EXPORTS,
    "vision.throws": EXPORTS,
    "engine.asking": ["Rule", "choose", "roll_under"],
    "engine.cards": ["Deck", "NumberField"],
    "engine.dials": ["Dial"],
    "engine.game": ["Game", "Steps", "task"],
    "engine.saves": EXPORTS,
    "engine.state": ["Ending", "GameState"],
    "engine.testing": ["Table", "journal_at", "library_of", "run"],
    "engine.view": ["View"],
    "engine.working": ["Sum"],
}
OURS = ("config", "device", "drivers", "engine", "vision")


def takes(positional=(), named=(), required=()):
    return {"positional": list(positional), "named": sorted(named), "required": sorted(required)}


def python_parameters(thing):
    """None for what is not called: a constant, a property or a type alias."""
    if inspect.isclass(thing) and issubclass(thing, BaseModel):
        fields = thing.model_fields
        return takes(named=fields, required=[name for name in fields if fields[name].is_required()])
    ours = getattr(thing, "__module__", "").split(".")[0] in OURS
    if not (ours and (inspect.isroutine(thing) or inspect.isclass(thing))):
        return None
    if inspect.isclass(thing) and (issubclass(thing, enum.Enum) or Protocol in thing.__bases__):
        return None
    if inspect.isclass(thing) and issubclass(thing, BaseException):
        return python_parameters(thing.__init__)
    positional, named, required = [], [], []
    for name, parameter in inspect.signature(thing).parameters.items():
        if name == "self":
            continue
        if parameter.kind is parameter.VAR_POSITIONAL:
            positional.append("*")
        elif parameter.kind is parameter.VAR_KEYWORD:
            named.append("**")
        else:
            (named if parameter.kind is parameter.KEYWORD_ONLY else positional).append(name)
            if parameter.default is parameter.empty:
                required.append(name)
    return takes(positional, named, required)


def members(kind):
    """The public methods, properties and constants that our code gives a class."""
    names = {name for base in kind.__mro__ if base.__module__.split(".")[0] in OURS for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    if issubclass(kind, BaseModel):
        names = (names - set(dir(BaseModel))) | set(kind.model_fields)
    return sorted(name for name in names if not name.startswith("_") or name == "__call__")


def names(modules):
    """`modules` has the names wanted of each, or EXPORTS for its `__all__`. Missing ones are left out."""
    found = {}
    for path, wanted in modules.items():
        module = import_module(path)
        for name in sorted(wanted or module.__all__):
            if not hasattr(module, name):
                continue
            thing = getattr(module, name)
            found[f"{path}:{name}"] = python_parameters(thing)
            for member in members(thing) if inspect.isclass(thing) else ():
                found[f"{path}:{name}.{member}"] = python_parameters(getattr(thing, member, None))
    return found


def commands():
    from device.cli import app

    def under(group, prefix):
        for name, command in group.commands.items():
            if hasattr(command, "commands"):
                yield from under(command, f"{prefix}{name} ")
                continue
            # An argument is known by its place alone, so it may be renamed.
            arguments = [one for one in command.params if one.param_type_name == "argument"]
            options = [one for one in command.params if one.param_type_name == "option"]
            places = {f"{at}{'...' if one.nargs < 0 else ''}": one for at, one in enumerate(arguments, 1)}
            flags = {flag: one for one in options for flag in (*one.opts, *one.secondary_opts)}
            required = [spelling for spelling, one in (places | flags).items() if one.required]
            yield prefix + name, takes(places, flags, required)

    return dict(under(get_command(app), ""))


def routes():
    from device.page.routes import ROUTERS

    app = FastAPI()
    for router in ROUTERS:
        app.include_router(router)
    schema = app.openapi()
    found = {}
    for path, methods in schema["paths"].items():
        for method, route in methods.items():
            fields = {one["name"]: one.get("required") for one in route.get("parameters", ())}
            body = route.get("requestBody", {}).get("content", {}).get("application/json", {})
            if reference := body.get("schema", {}).get("$ref"):
                model = schema["components"]["schemas"][reference.rpartition("/")[2]]
                fields |= {name: name in model.get("required", ()) for name in model["properties"]}
            found[f"{method.upper()} {path}"] = takes(named=fields, required=filter(fields.get, fields))
    return found


def as_json(description):
    """One entry a line, so that a reader can scan it."""
    sections = [
        f'"{section}": {{\n'
        + ",\n".join(f"  {json.dumps(name)}: {json.dumps(entries[name])}" for name in sorted(entries))
        + "\n}"
        for section, entries in description.items()
    ]
    return "{\n" + ",\n".join(sections) + "\n}"


if __name__ == "__main__":
    print(as_json({"commands": commands(), "routes": routes(), "names": names(OFFERED)}))
