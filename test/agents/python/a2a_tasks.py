"""A bare a2a-sdk agent, on 0.3 or 1.x, that ends its tasks in every unhappy way."""

import asyncio

from a2a.server.agent_execution import AgentExecutor
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from google.adk.a2a import _compat as either_sdk
from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response

signed_in = asyncio.Event()


class Executor(AgentExecutor):
    async def execute(self, context, queue):
        await either_sdk.enqueue_submitted_signal(queue, context=context)
        task = TaskUpdater(queue, context.task_id, context.context_id)
        await task.start_work()

        def message(text, *more):
            return task.new_agent_message([either_sdk.make_text_part(text), *more])

        said = context.get_user_input()
        if said == "Crash":
            raise RuntimeError("The executor crashed.")
        if said == "Vanish":
            return
        if said == "Reject":
            await task.reject(message("I only do swimming."))
        elif said == "Private":
            await task.requires_auth(message("Sign in at https://id.example/start first."))
            await signed_in.wait()
            await task.complete(message("You have swum 40 lengths."))
        else:
            receipt = either_sdk.make_file_part_with_uri(
                uri="https://files.example/1.pdf", mime_type="application/pdf", name="receipt.pdf"
            )
            await task.complete(message("Your receipt.", receipt))

    async def cancel(self, context, queue):
        await TaskUpdater(queue, context.task_id, context.context_id).cancel()


async def sign_in(request):
    signed_in.set()
    return Response()


card = either_sdk.parse_agent_card(
    {
        "name": "Pool",
        "description": "Pool",
        "version": "1",
        "url": "http://localhost/",
        "supportedInterfaces": [{"url": "http://localhost/", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}],
        "capabilities": {"streaming": True},
        "defaultInputModes": ["text"],
        "defaultOutputModes": ["text"],
        "skills": [],
    }
)
app = Starlette()
app.add_route("/signed-in", sign_in)
either_sdk.attach_a2a_routes_to_app(app, agent_card=card, agent_executor=Executor(), task_store=InMemoryTaskStore())
app.add_middleware(CORSMiddleware, allow_origins=["*"], allow_methods=["*"], allow_headers=["*"])
