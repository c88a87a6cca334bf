"""A game at the prompt, for seat 0."""

import itertools
import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.panel import Panel
from rich.text import Text

from bricabrac.bots.players import Bot, BotFailure, ask
from bricabrac.coach.hints import hint
from bricabrac.engine.game import Game, match_of
from bricabrac.engine.preview import check_ahead, preview
from bricabrac.engine.story import condense, tell
from bricabrac.engine.view import View, sight_of
from bricabrac.errors import BricabracError, IllegalMoveError
from bricabrac.text.phrases import phrase, printable, say, tidy

YOU = 0
HINT_HELP = "  hint   the best few turns, and why\n"
HELP = f"""Type a move or its number. A whole turn fits on one line, with each verb said once. Also:
{HINT_HELP}  rules  the game in brief
  quit   save and leave (Ctrl-C does too)"""


class Terminal:
    def __init__(
        self,
        game: Game,
        bots: Sequence[tuple[str, Bot]],
        file: Path | None,
        levels: str | None = None,
    ) -> None:
        """`bots` has a name and a bot for each seat from 1.

        `levels` is the text of `--bots`. A record does not keep it, so the command for resuming
        repeats it.
        """
        self._game, self._bots, self._file, self._levels = game, bots, file, levels
        self._match = match_of(game)
        self._console = Console(markup=False, highlight=False, emoji=False)
        coached = self._match.book.coach is not None
        self._help = HELP if coached else HELP.replace(HINT_HELP, "")
        self._told = len(self._match.steps) if file else 0
        self._typed_ahead: list[str] = []

    def run(self) -> None:
        game, was_over = self._game, self._game.is_over
        self._console.print(self._help, style="dim")
        # Compiled code does not notice Ctrl-C, so the bots think in another thread.
        thinker, thought = ThreadPoolExecutor(1), None
        try:
            while not game.is_over:
                seat = game.to_move[0]
                if seat != YOU:
                    thought = thinker.submit(self._bots_move, seat)
                    game.play(seat, thought.result())
                elif self._typed_ahead:
                    game.play(YOU, self._typed_ahead.pop(0))
                elif self._match.is_forced:
                    game.play(YOU, game.legal_moves(YOU)[0])
                else:
                    self._ask()
            self._show()
        except (EOFError, KeyboardInterrupt):
            self._console.print()
        finally:
            if not was_over:
                self._save()
        if thought and not thought.done():
            sys.stdout.flush()
            os._exit(0)  # Python would wait for the search

    def _bots_move(self, seat: int) -> str:
        name, bot = self._bots[seat - 1]
        try:
            return self._match.book.texts[ask(bot, self._match, seat)]
        except BotFailure as failure:
            raise BricabracError(f"the bot {name}, in seat {seat}, {failure}") from None

    def _show(self) -> None:
        for said in condense(tell(self._match, self._told)):
            self._console.print(say(said, self._match.names), style="bold" if "n" in said else None)
        self._told = len(self._match.steps)
        self._console.print(Panel(Text(str(self._game.view(YOU))), expand=False))

    def _ask(self) -> None:
        self._show()
        view, names = self._game.view(YOU), self._match.names
        options = preview(view).options
        # A sealed move goes by its own number, so that 3 means "pick 3".
        menu = {str(n): move for n, move in enumerate(options, 0 if self._match.is_sealed else 1)}
        for number, move in menu.items():
            gains = " ".join(
                say(said, names) for said in options[move] if "seat" in said and "n" in said
            )
            self._console.print(
                Text.assemble((f"{number:>3} ", "bold cyan"), move, (f"  {gains}", "green"))
            )
        while True:
            typed = tidy(input("Your move: "))
            if typed in ("quit", "q", "exit"):
                raise EOFError
            if typed in ("", "help", "h", "?"):
                self._console.print(self._help)
            elif typed == "rules":
                self._console.print(say(phrase(f"{view.game}.in_brief")))
            elif typed == "hint" and not self._match.book.coach:
                self._console.print(f"{self._match.book.title} has no hints.")
            elif typed == "hint":
                self._print_hint(view)
            else:
                moves = (
                    [menu[typed]] if typed in menu else self._match.book.notation.read_line(typed)
                )
                try:
                    check_ahead(view, moves)
                except IllegalMoveError as error:
                    undone = " Nothing of the line was played." * (len(typed.split()) > 2)
                    self._console.print(f"{error}{undone}", style="red")
                else:
                    self._typed_ahead = moves
                    return

    def _print_hint(self, view: View) -> None:
        found, names = hint(sight_of(view)), self._match.names
        for turn in found.hints:
            self._console.print(f"{turn.win_chance:4.0%} {', '.join(turn.moves)}", style="bold")
            if reasons := " ".join(say(reason, names) for reason in turn.reasons):
                self._console.print(Padding(Text(reasons), (0, 0, 0, 5), expand=False))
        if found.expected:
            self._console.print(say(phrase("hint.expected.lead")), style="dim")
        for seat, mix in found.expected.items():
            odds = ", ".join(f"{move}: {100 * share:.0f}" for move, share in mix.items())
            self._console.print(f"     {printable(names[seat])}: {odds}", style="dim")

    def _save(self) -> None:
        names = (f"{self._match.book.name}-{n}.json" for n in itertools.count(1))
        fresh = next(
            name for name in names if not Path(name).exists() and not (Path.home() / name).exists()
        )
        file = self._file or Path(fresh)
        try:
            self._game.save(file)
        except OSError as error:
            print(f"Cannot write {file}: {error.strerror}", file=sys.stderr)
            self._game.save(file := Path.home() / fresh)
        book = self._match.book
        words = ["review", str(file), "--seat", "0"] if book.coach else ["replay", str(file)]
        if not self._game.is_over:
            words = ["play", book.name, "--resume", str(file)]
            words += ["--bots", self._levels] if self._levels else []
        command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
        print(f"Saved as {file}. Next: bricabrac {command}")
