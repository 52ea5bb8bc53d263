"""A scripted model for Google's ADK."""

import json

import script
from google.adk.models import BaseLlm, LlmResponse
from google.genai import types


def heard_in(contents):
    parts = [part for content in contents if content.role == "user" for part in content.parts]
    return [part.text or part.inline_data.data.decode() for part in parts if not part.function_response]


def response(*parts, partial=False):
    return LlmResponse(content=types.Content(role="model", parts=list(parts)), partial=partial)


def send_card():
    return script.Step(tool="send_a2ui_json_to_client", args={"a2ui_json": json.dumps(script.card())})


class ScriptedModel(BaseLlm):
    async def generate_content_async(self, llm_request, stream=False):
        result = llm_request.contents[-1].parts[-1].function_response
        show = send_card if "send_a2ui_json_to_client" in llm_request.tools_dict else script.tagged_card
        step = script.after_tool(result.response) if result else script.answer(heard_in(llm_request.contents), show)
        thought = types.Part(text=script.THOUGHT, thought=True)
        if step.tool:
            yield response(thought, types.Part.from_function_call(name=step.tool, args=step.args))
            return
        if "Hello" in heard_in(llm_request.contents)[-1] or stream:
            yield response(thought, partial=True)
            for piece in step.pieces():
                yield response(types.Part(text=piece), partial=True)
        yield response(thought, types.Part(text=step.words))
