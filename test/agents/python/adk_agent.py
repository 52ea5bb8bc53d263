"""An ADK agent whose model writes A2UI in its text."""

import script
from adk_model import ScriptedModel
from google.adk.agents import Agent
from google.adk.tools import FunctionTool

model = ScriptedModel(model="scripted")
tools = [script.check_timetable, FunctionTool(script.cancel_booking, require_confirmation=True)]
root_agent = Agent(name="pool", model=model, tools=tools)
