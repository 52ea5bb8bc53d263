"""A FastMCP server. It has no model, so its tool follows the script."""

import json
from dataclasses import dataclass
from typing import Annotated, Literal

import script
from fastmcp import Context, FastMCP
from mcp import types
from pydantic import Field

mcp = FastMCP("Pool")


@dataclass
class Swimmer:
    name: str
    lengths: int
    stroke: Literal["crawl", "back"]
    towel: bool = False


@mcp.resource("a2ui://lanes", mime_type="application/a2ui+json")
def lanes() -> bytes:
    return json.dumps(script.card()).encode()


async def reply(ctx, said):
    heard = [*(await ctx.get_state("heard") or []), said]
    await ctx.set_state("heard", heard)
    step = script.answer(heard, lambda: script.Step(tool="show"))
    if step.tool == "show":
        return types.ResourceLink(name="Lanes", uri="a2ui://lanes", mime_type="application/a2ui+json")
    if step.tool == "check_timetable":
        await ctx.report_progress(1, 2, "Reading the timetable")
        return await script.check_timetable()
    if step.tool == "cancel_booking":
        asked = await ctx.elicit("Cancel booking 4?", Swimmer)
        return f"Cancelled for {asked.data}." if asked.action == "accept" else f"The answer was {asked.action}."
    await ctx.session.send_ping()
    return step.words


@mcp.tool(output_schema=None)
async def chat(ctx: Context, text: str = "Welcome"):
    return await reply(ctx, text)


@mcp.tool(output_schema=None)
async def a2ui_action(ctx: Context, name: str, context: dict):
    return await reply(ctx, json.dumps(context))


@mcp.tool(output_schema=None)
async def guarded(ctx: Context, site: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Site"})]):
    """Asks in the way of MCP 2026-07-28: it returns its question, and is called again."""
    if ctx.input_responses:
        return f"{ctx.request_state} {ctx.input_responses['who'].content['name']} at {site}."
    schema = {"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]}
    question = types.ElicitRequest(params=types.ElicitRequestFormParams(message="Who swims?", requested_schema=schema))
    return types.InputRequiredResult(input_requests={"who": question}, request_state="Welcome")
