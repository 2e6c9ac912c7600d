"""Whether a value that a call returned fits the rule that `kit.json` has for it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kit_match import difference, is_within

# An object comes first, since it has a `text` too.
KINDS = ("object", "number", "text", "word", "sequence", "set", "map")


def kind_of(value: dict[str, Any]) -> str:
    return next(kind for kind in KINDS if kind in value)


def fits(rule: dict[str, Any], value: dict[str, Any]) -> bool:
    kind = kind_of(value)
    content = value[kind]
    if rule.get("is_anything") or (kind in ("number", "word") and content in rule.get("forms", [])):
        return True
    if kind != rule["kind"] or ("type" in rule and rule["type"] != content):
        return False
    if kind == "number":
        are_whole = rule["is_whole"] and content.lstrip("-").isdigit()
        return bool(rule["range"]) and not are_whole and is_within(rule["range"], content)
    if kind == "text":
        return string_fits(rule, content)
    if kind == "sequence":
        return fit_in_order(rule["items"], value["items"])
    if kind in ("set", "map"):
        return fit_in_any_order(rule["items"], content, fits if kind == "set" else fit_in_order)
    return kind == "object" and object_fits(rule, value)


def string_fits(rule: dict[str, Any], text: str) -> bool:
    return rule["ends_a_line"] in (None, text.endswith("\n")) and not difference(rule["text"], text)


def fit_in_order(rules: list[Any], values: list[Any]) -> bool:
    return len(rules) == len(values) and all(map(fits, rules, values))


def fit_in_any_order(rules: list[Any], items: list[Any], item_fits: Callable[..., bool]) -> bool:
    unmatched = list(items)
    for rule in rules:
        place = next((n for n, item in enumerate(unmatched) if item_fits(rule, item)), None)
        if place is None:
            return False
        del unmatched[place]
    return not unmatched


def object_fits(rule: dict[str, Any], value: dict[str, Any]) -> bool:
    """A student is free to choose how an object keeps its state."""
    texts = [value[key] for key in ("text", "printed") if value.get(key) is not None]
    both_have_texts = bool(texts and rule["texts"])
    reads_alike = any(string_fits(wanted, text) for wanted in rule["texts"] for text in texts)
    if not rule["fields"]:
        return reads_alike or not both_have_texts
    missing = []
    extra = list(value.get("fields", []))
    for wanted in rule["fields"]:
        names = [given["name"].lstrip("_") for given in extra]
        if wanted["name"] not in names:
            missing.append(wanted)
            continue
        given = extra.pop(names.index(wanted["name"]))
        is_private_storage = wanted["is_storage"] and (wanted["is_private"] or given["is_private"])
        if not (reads_alike and is_private_storage) and not fits(wanted["value"], given["value"]):
            return False
    lacks_only_private_extras = (
        not both_have_texts
        and not extra
        and len(missing) < len(rule["fields"])
        and all(field["is_private"] for field in missing)
    )
    return reads_alike or lacks_only_private_extras or has_under_other_names(missing, extra)


def has_under_other_names(missing: list[Any], extra: list[Any]) -> bool:
    """Values of one kind have to come in order, or a point with x and y swapped would pass."""
    unmatched = [field["value"] for field in extra]
    for rule in (field["value"] for field in missing):
        place = next((n for n, value in enumerate(unmatched) if fits(rule, value)), None)
        if place is None:
            return False
        earlier = [value for value in unmatched[:place] if kind_of(value) != rule["kind"]]
        unmatched = earlier + unmatched[place + 1 :]
    return True
