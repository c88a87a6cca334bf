"""Train `expert`'s policy and value for a game, by self-play.

    python -m training.self_play klunker runs/klunker

The folder gets a checkpoint, `policy.npz` and `value.npz`. The same command goes on from there.
"""

import argparse
import math
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from bricabrac.bots.expert.files import read_part, read_parts, write_part
from bricabrac.bots.expert.layers import WIDEST
from bricabrac.engine.contract import Rulebook
from bricabrac.errors import BricabracError
from bricabrac.games.registry import find_game
from training.run import Plan, Run

REPORT_SECONDS = 30
WIDTH = 128
LARGEST = 60_000  # the largest weight that is safe to store as a float16
CHECKPOINT = "checkpoint.pt"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("game")
    add("folder", type=Path)
    add("--games", type=float, default=1e6, help="how many games the whole run plays (1e6)")
    add(
        "--minutes",
        type=float,
        default=math.inf,
        help="stop after this long; the same command goes on",
    )
    add("--threads", type=int, help="threads that play; use 1 for two runs on two cores")
    add(
        "--rate", type=float, default=2e-3, help="the first learning rate, which then falls (0.002)"
    )
    add("--batch", type=int, default=2048, help="examples for each step of learning (2048)")
    add(
        "--opponents",
        type=Path,
        nargs="+",
        default=[],
        metavar="FOLDER",
        help="other policies to play against; one that is named twice counts double",
    )
    add("--seed", type=int, default=0)
    add(
        "--width",
        type=int,
        help=f"the size of the policy's first layer ({WIDTH}, or as in --start)",
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--start", type=Path, metavar="FOLDER", help="begin with the networks in this folder")
    add(
        "--exploit",
        type=Path,
        metavar="FOLDER",
        help="like --start, but learn only to beat that policy",
    )
    args = parser.parse_args()
    if args.width is not None and not 16 <= args.width <= WIDEST // 4:
        parser.error(f"--width must be from 16 to {WIDEST // 4}")
    for name in ("games", "minutes", "rate", "threads", "batch"):
        if getattr(args, name) is not None and not getattr(args, name) > 0:
            parser.error(f"--{name} must be above 0")
    if args.exploit and args.opponents:
        parser.error("--exploit has its one opponent, so leave out --opponents")
    return args


def read_checkpoint(path: Path, plan: Plan) -> dict[str, Any]:
    try:
        state: dict[str, Any] = torch.load(path, "cpu", weights_only=True)
        begun = Plan(**state["plan"])
    except OSError:
        raise
    except Exception:  # PyTorch's messages for a damaged file help nobody
        raise BricabracError(f"{path} is damaged, or no checkpoint. Name a new folder.") from None
    if begun != plan:
        exploit = "with" if begun.exploits else "without"
        raise BricabracError(
            f"{path} is of another run: {begun.game} with --width {begun.width} and {exploit}"
            " --exploit. Give those to go on with it, or name a new folder."
        )
    return state


def begin(args: argparse.Namespace, book: Rulebook) -> tuple[Plan, Run]:
    source, checkpoint = args.start or args.exploit, args.folder / CHECKPOINT
    start = read_parts(book, source) if source else None
    folders = [args.exploit] if args.exploit else args.opponents
    opponents = [read_part(folder, book, "policy") for folder in folders]
    width = args.width or (len(start[0]["first.bias"]) if start else WIDTH)
    for folder, policy in [
        *zip(folders, opponents, strict=True),
        *([(source, start[0])] if start else []),
    ]:
        if (own := len(policy["first.bias"])) > width:
            raise BricabracError(f"the policy in {folder} needs a --width of {own} or more")
    plan = Plan(book.name, width, bool(args.exploit))
    state = read_checkpoint(checkpoint, plan) if checkpoint.exists() else {}
    run = Run(plan, start, opponents, args.batch, args.seed + state.get("games", 0))
    if state:
        run.resume(state)
        if source:
            print(f"Going on from {checkpoint}. To begin anew from {source}, name a new folder.")
    return plan, run


def save(run: Run, plan: Plan, folder: Path) -> None:
    book, unfinished = find_game(plan.game), folder / "checkpoint.new"
    policy, value = run.parts()
    if not all(abs(array).max() < LARGEST for array in [*policy.values(), *value.values()]):
        raise BricabracError("The weights have blown up, and are not saved. Try a lower --rate.")
    torch.save(run.state() | {"plan": asdict(plan)}, unfinished)
    unfinished.replace(folder / CHECKPOINT)
    write_part(folder, book, "policy", policy)
    write_part(folder, book, "value", value)


def main() -> None:
    args, started = arguments(), time.monotonic()
    book = find_game(args.game)
    if not book.expert:
        raise BricabracError(f"{book.title} names no inputs for networks: it has no `expert`")
    torch.set_num_threads(args.threads or torch.get_num_threads())
    args.folder.mkdir(parents=True, exist_ok=True)
    plan, run = begin(args, book)
    since, before = time.monotonic(), run.games
    going = before < args.games
    left = f"of {args.games:,.0f}" if going else "so --games asks for no more"
    print(f"{book.name}: {before:,} games are done, {left}", flush=True)
    while going:
        run.advance(args.rate * min(1, 0.03 + 1.2 * (1 - run.games / args.games)))
        now = time.monotonic()
        going = run.games < args.games and now - started < 60 * args.minutes
        if not going or now - since > REPORT_SECONDS:
            save(run, plan, args.folder)
            wins, opponent = run.wins_over_par(), "its target" if plan.exploits else "normal"
            print(
                f"{min(run.games / args.games, 1):4.0%}: {run.games:,} games,",
                f"{(run.games - before) / (now - since):,.0f} a second,",
                f"{'no game' if wins is None else f'{wins:.2f} times par'} against {opponent}",
                flush=True,
            )
            since, before = now, run.games


if __name__ == "__main__":
    try:
        main()
    except (BricabracError, OSError) as error:
        raise SystemExit(str(error)) from None
    except KeyboardInterrupt:
        raise SystemExit("Stopped. The same command goes on from the last report.") from None
