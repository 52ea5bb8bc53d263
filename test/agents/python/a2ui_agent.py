"""The model behind the executor that docs/frameworks.md writes on the A2UI SDK."""

from collections import defaultdict

import script

histories = defaultdict(list)


async def ask_model(context, instructions):
    assert "ChoicePicker" in instructions
    heard = histories[context.context_id]
    heard.append(context.get_user_input() or str(context.message.parts[0].root.data))
    step = script.answer(heard, lambda: script.tagged_card("v1.0"))
    if step.tool:
        await script.check_timetable()
    for piece in step.pieces():
        yield piece
