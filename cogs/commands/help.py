"""Teaching a newcomer the bot and the game."""

from discord import app_commands

from cogs.following.feature import TableFeature
from cogs.kit.feature import slash, tap
from cogs.kit.request import Request
from cogs.kit.typed import language
from cogs.screens.help import help_screen, rules_screen
from words import N_


class Help(TableFeature):
    @app_commands.command(description=N_("How to play here"))
    @slash
    async def help(self, request: Request) -> None:
        await self.show(request)

    @tap("help_new")
    async def show(self, request: Request) -> None:
        await request.send(help_screen(request.display, has_bot=request.place.has_bot))

    @app_commands.command(description=N_("The rules of Call Break, in a minute"))
    @slash
    async def rules(self, request: Request) -> None:
        here = self.audiences.posts_in(request.caller.channel_id)
        rules = request.app.viewing.rules_here(request.caller, here)
        await request.send(rules_screen(request.display, rules))

    @tap("help")
    async def turn_page(self, request: Request, more: int) -> None:
        await request.update(help_screen(request.display, bool(more), request.place.has_bot))

    @tap("help_in")
    async def change_language(self, request: Request, code: str) -> None:
        chosen = await request.app.player_preferences.change(
            request.caller, language=language(code)
        )
        display = request.display_for(chosen)
        self.audiences.redisplay(request.user_id, display)
        await request.update(help_screen(display, has_bot=request.place.has_bot))

    @tap("rules")
    async def show_rules(self, request: Request, table_id: int) -> None:
        rules = await request.app.viewing.rules(request.caller, table_id)
        await request.send(rules_screen(request.display, rules))
