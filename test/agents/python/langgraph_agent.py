"""A LangGraph agent whose card is a tool's result, and which interrupts before it cancels."""

import json
from uuid import uuid4

import script
from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessageChunk
from langchain_core.outputs import ChatGenerationChunk
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import interrupt


class ScriptedModel(BaseChatModel):
    _llm_type = "scripted"

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, stop=None, **options):
        raise NotImplementedError("AG-UI always streams.")

    async def _astream(self, messages, stop=None, **options):
        if messages[-1].type == "tool":
            step = script.after_tool(messages[-1].content)
        else:
            heard = [message.text for message in messages if message.type == "human"]
            step = script.answer(heard, lambda: script.Step(tool="show_lanes"))
        if step.tool:
            call = {"name": step.tool, "args": json.dumps(step.args), "id": uuid4().hex, "index": 0}
            yield ChatGenerationChunk(message=AIMessageChunk("", tool_call_chunks=[call]))
        for piece in step.pieces():
            yield ChatGenerationChunk(message=AIMessageChunk(piece))


def show_lanes() -> str:
    """Shows the free lanes."""
    return json.dumps({"a2ui_operations": script.card()})


def cancel_booking(lane_number: int) -> str:
    """Cancels a booking, if the visitor agrees."""
    return script.cancel_booking(lane_number) if interrupt("Cancel booking 4?") else "kept"


graph = create_agent(
    ScriptedModel(), [show_lanes, cancel_booking, script.check_timetable], checkpointer=InMemorySaver()
)
