"""Saving the table's rules on this device under a family's own name, and forgetting them again."""

from collections.abc import Iterator

from mendikot_protocol.limits import MAX_NAME_LENGTH
from mendikot_protocol.replies import TableInfo
from mendikot_protocol.text import tidy
from mendikot_shared.rules import Rules

from ..errors import PlayerError
from ..profile import Preset
from ..scenes import house_rules
from ..scenes.dialogs import Prompt
from ..scenes.offers import ActionId, Offer
from ..text import msg
from .action import Action, ActionContext

_SAVE = Offer(ActionId.SAVE_PRESET, msg("Save these rules as your own preset"), "preset")


def actions(context: ActionContext, table: TableInfo) -> Iterator[Action]:
    profile = context.session.profile
    preset = house_rules.setting(table, "preset", profile.presets())
    if preset is None:
        yield Action(_SAVE, _save, (context, table.rules))
    elif isinstance(preset, Preset):
        forget = Offer(ActionId.FORGET_PRESET, msg("Forget the preset {name}", name=preset.name), "forget")
        yield Action(forget, profile.keep_preset, (preset.name, None))


async def _save(context: ActionContext, rules: Rules) -> None:
    profile = context.session.profile
    typed = await context.frontend.ask(Prompt(msg("What shall these rules be called?")))
    if not (name := tidy(typed or "")[:MAX_NAME_LENGTH]):
        return
    if any(preset.name.casefold() == name.casefold() for preset in profile.presets()):
        question = msg("Replace the preset {name}?", name=name)
        if not await context.confirm(question, None, msg("Replace it"), msg("Keep it"), harmless=False):
            return
    profile.keep_preset(name, rules)
    if Preset(name, rules) not in profile.presets():
        raise PlayerError(msg("The preset could not be saved. Is the disk full?"))
    context.session.notices.tell(msg("Saved. {name} is among the presets on this device.", name=name))
