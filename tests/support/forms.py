"""Sends a page's form with the values that a browser would."""

from collections import defaultdict

from tests.support.teacher import soup


def form_values(response, selector):
    values = defaultdict(list)
    for field in soup(response).select_one(selector).select("input[name], select[name]"):
        if field.name == "select":
            chosen = field.select_one("[selected]") or field.option
            values[field["name"]].append(chosen["value"])
        elif field.get("type") not in ("radio", "checkbox") or field.has_attr("checked"):
            values[field["name"]].append(field.get("value", ""))
    return dict(values)


def submit(teacher, response, selector, **changes):
    action = soup(response).select_one(selector)["action"]
    return teacher.client.post(action, data=form_values(response, selector) | changes)
