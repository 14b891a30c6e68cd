"""Everything about a game that its saves depend on, as plain data."""

import inspect


def shape_of(game):
    schema = game.state_type.model_json_schema()
    fields, required = {}, set()
    _walk(schema, "", schema.get("$defs", {}), fields, required, ())
    return {
        "steps": {name: _parameters(step) for name, step in sorted(game.steps.by_name.items())},
        "fields": {path: sorted(kinds) for path, kinds in sorted(fields.items()) if path},
        "required": sorted(required),
        "cards": {
            f"{deck.name}.{field.name}": _card_values(field) for deck in game.decks for field in deck.fields
        },
        "expiries": sorted(game.expiries),
    }


def _parameters(step):
    """As `seat`, `far=` if it has a default, and `*rest`."""
    parameters = list(inspect.signature(step).parameters.values())[1:]
    return [str(one.replace(annotation=one.empty)) for one in parameters]


def _card_values(field):
    if hasattr(field, "choices"):
        return sorted(field.choices)
    return {"low": field.low, "high": field.high} if hasattr(field, "low") else "text"


def _walk(schema, path, classes, fields, required, within):
    """Notes what each path may hold: a JSON type, or `=value` for one of a fixed few."""

    def walk(inner, name=None, within=within):
        _walk(inner, f"{path}.{name}".lstrip(".") if name else path, classes, fields, required, within)

    if reference := schema.get("$ref"):
        if reference not in within:
            walk(classes[reference.rpartition("/")[2]], within=(*within, reference))
        return
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        for choice in choices:
            walk(choice)
        return
    values = schema.get("enum") or ([schema["const"]] if "const" in schema else ())
    fields.setdefault(path, set()).update([f"={value}" for value in values] or [schema.get("type", "any")])
    for name, inner in schema.get("properties", {}).items():
        walk(inner, name)
    required.update(f"{path}.{name}".lstrip(".") for name in schema.get("required", ()))
    for inner in (schema.get("items"), schema.get("additionalProperties"), *schema.get("prefixItems", ())):
        if isinstance(inner, dict):
            walk(inner, "*")


def breaks(old, new):
    """The name, the change and the cure, for each thing that an older save may hold and `new` cannot take."""
    for name, parameters in old["steps"].items():
        if name not in new["steps"]:
            yield name, f"the step {name} is gone", "rename_step, drop_step or edit_task"
        elif not _takes_the_same(parameters, now := new["steps"][name]):
            change = f"the step {name}({', '.join(parameters)}) is now {name}({', '.join(now)})"
            yield name, change, "change_arguments, or harmless"
    for path, kinds in old["fields"].items():
        if path not in new["fields"]:
            if _parent_is_in(new, path):
                yield path, f"the field {path} is gone", "rename_field, drop_field or edit_each"
        elif lost := [kind for kind in kinds if not _admits(new["fields"][path], kind)]:
            yield path, f"the field {path} no longer takes {', '.join(lost)}", "convert_field"
    for path in set(new["required"]) - set(old["fields"]):
        if _parent_is_in(old, path):
            yield path, f"the new field {path} has no default", "add_field"
    for name, values in old["cards"].items():
        if name not in new["cards"]:
            yield name, f"the card field {name} is gone", "rename_card_field or drop_card_field"
        elif not _holds_the_same(values, new["cards"][name]):
            yield name, f"the card field {name} took {values}", "rename_card_choice"
    for expiry in set(old["expiries"]) - set(new["expiries"]):
        yield expiry, f"the expiry {expiry} is gone", "rename_expiry"


def _parent_is_in(shape, path):
    return "." not in path or path.rpartition(".")[0] in shape["fields"]


def _takes_the_same(old, new):
    kept = all(was in (now, now.partition("=")[0]) for was, now in zip(old, new, strict=False))
    return kept and len(new) >= len(old) and all("=" in one or "*" in one for one in new[len(old) :])


def _admits(kinds, kind):
    wider = "string" if kind.startswith("=") else "number" if kind == "integer" else kind
    return bool({kind, wider, "any"} & set(kinds))


def _holds_the_same(old, new):
    if isinstance(old, dict) and isinstance(new, dict):
        return new["low"] <= old["low"] and old["high"] <= new["high"]
    return old == new or (isinstance(old, list) and isinstance(new, list) and set(old) <= set(new))
