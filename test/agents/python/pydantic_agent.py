"""A Pydantic AI agent, with a tool that needs approval."""

import json

import script
from pydantic_ai import Agent, DeferredToolRequests, Tool
from pydantic_ai.models.function import DeltaThinkingPart, DeltaToolCall, FunctionModel


async def scripted(messages, info):
    assert "ChoicePicker" in info.instructions
    parts = [part for message in messages for part in message.parts]
    assert all(part.signature == script.SIGNATURE for part in parts if part.part_kind == "thinking")
    script.log(f"{sum(part.part_kind == 'thinking' for part in parts)} signed thoughts")
    if parts[-1].part_kind == "tool-return":
        step = script.after_tool(parts[-1].content)
    else:
        step = script.answer([part.content for part in parts if part.part_kind == "user-prompt"])
    yield {0: DeltaThinkingPart(content=script.THOUGHT, signature=script.SIGNATURE)}
    if step.tool:
        yield {1: DeltaToolCall(name=step.tool, json_args=json.dumps(step.args))}
    for piece in step.pieces():
        yield piece


agent = Agent(
    FunctionModel(stream_function=scripted),
    output_type=[str, DeferredToolRequests],
    tools=[script.check_timetable, Tool(script.cancel_booking, requires_approval=True)],
)
