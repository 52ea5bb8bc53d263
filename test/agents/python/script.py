"""What every scripted model says. Each framework's model turns these steps into its own parts."""

import asyncio
import json
import re
from dataclasses import dataclass, field
from uuid import uuid4

THOUGHT = "The visitor must never read this thought."
SIGNATURE = "signed-thought"
CATALOGS = {
    "v0.9": "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json",
    "v1.0": "https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json",
}


@dataclass
class Step:
    """Words to say, or a tool to call."""

    words: str = ""
    tool: str = ""
    args: dict = field(default_factory=dict)

    def pieces(self):
        return re.findall(r"\s*\S{1,9}", self.words)


def components():
    book = {"event": {"name": "book", "context": {"lane": "lane-4"}}}
    return [
        {"id": "root", "component": "Column", "children": ["title", "book"]},
        {"id": "title", "component": "Text", "text": "Lane 4 is free"},
        {"id": "book", "component": "Button", "child": "label", "action": book},
        {"id": "label", "component": "Text", "text": "Book it"},
    ]


def card(version="v0.9"):
    surface = {"surfaceId": f"lanes-{uuid4().hex}"}
    return [
        {"version": version, "createSurface": {**surface, "catalogId": CATALOGS[version]}},
        {"version": version, "updateComponents": {**surface, "components": components()}},
    ]


def tagged_card(version="v0.9"):
    return Step(f"Here you are.\n<a2ui-json>{json.dumps(card(version))}</a2ui-json>")


def answer(heard, show=tagged_card):
    """The next step, given all that the visitor has said or pressed."""
    last = heard[-1]
    clicks = [item for item in heard if "lane-4" in item]
    if "lane-4" in last:
        return Step(f"Booked lane 4, from {len(clicks)} click.")
    if "Which lane" in last:
        return Step(f"You have lane 4, from {len(clicks)} click.")
    if "Show" in last:
        return show()
    if "Slowly" in last:
        return Step(tool="check_timetable")
    if "Cancel" in last:
        return Step(tool="cancel_booking", args={"lane_number": 4})
    if "Fail" in last:
        raise RuntimeError("The model is overloaded.")
    return Step("The pool opens at seven." if "Hello" in last else f"You said {last}.")


def log(event):
    print(f"event: {event}", flush=True)


async def check_timetable() -> str:
    """Takes until it is stopped."""
    log("started")
    try:
        await asyncio.Event().wait()
    finally:
        log("stopped")


def cancel_booking(lane_number: int) -> str:
    """Cancels a booking."""
    log("cancelled")
    return f"freed {lane_number}"


def after_tool(result):
    if "a2ui" in str(result):
        return Step("Here you are.")
    return Step("The booking is gone." if "freed" in str(result) else "The booking stays.")
