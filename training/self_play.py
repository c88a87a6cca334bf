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

from bricabrac.bots.expert.files import read_parts, write_part
from bricabrac.bots.expert.layers import WIDEST
from bricabrac.engine.contract import Rulebook
from bricabrac.errors import BricabracError
from bricabrac.games.registry import find_game
from training.run import Plan, Run

REPORT_SECONDS = 30
WIDTH = 128
CHECKPOINT = "checkpoint.pt"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("game")
    add("folder", type=Path)
    add("--decisions", type=float, default=1e8, help="that the whole run learns from (1e8)")
    add("--minutes", type=float, default=math.inf, help="after which to stop for now")
    add("--device", default="cuda" if torch.cuda.is_available() else "cpu", help="cpu or cuda")
    add("--tables", type=int, help="played at once (4,096, or 32,768 on a GPU)")
    add("--threads", type=int, help="for PyTorch. Use 1 to train two games on two cores")
    add("--bfloat16", action="store_true", help="faster on a processor that is built for it")
    add("--rate", type=float, default=2e-3, help="of learning, before it falls (0.002)")
    add("--seed", type=int, default=0)
    add("--width", type=int, help=f"of the policy's first layer ({WIDTH}, or as at the start)")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--start", type=Path, metavar="FOLDER", help="begin with the two networks in it")
    add(
        "--exploit",
        type=Path,
        metavar="FOLDER",
        help="the same, and learn only to beat that policy",
    )
    args = parser.parse_args()
    if args.width is not None and not 2 <= args.width <= WIDEST // 4:
        parser.error(f"--width must be from 2 to {WIDEST // 4}")
    if args.tables is not None and (args.tables < 8 or args.tables % 2):
        parser.error("--tables must be even, and 8 or more")
    for name in ("decisions", "minutes", "rate", "threads"):
        if getattr(args, name) is not None and not getattr(args, name) > 0:
            parser.error(f"--{name} must be above 0")
    if args.device != "cpu" and not (args.device.startswith("cuda") and torch.cuda.is_available()):
        parser.error(f"PyTorch finds no device {args.device!r} here")
    return args


def read_checkpoint(path: Path, plan: Plan) -> dict[str, Any]:
    try:
        state: dict[str, Any] = torch.load(path, "cpu", weights_only=True)
        begun = Plan(**state["plan"])
    except OSError:
        raise
    except Exception:  # PyTorch's words for a damaged file help nobody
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
    parts = read_parts(book, source) if source else None
    width = len(parts[0]["first.bias"]) if parts else WIDTH
    if parts and (args.width or width) < width:
        raise BricabracError(f"the networks in {source} have a width of {width}, and cannot shrink")
    plan = Plan(book.name, args.width or width, bool(args.exploit))
    state = read_checkpoint(checkpoint, plan) if checkpoint.exists() else {}
    tables = args.tables or (4096 if args.device == "cpu" else 32768)
    run = Run(plan, tables, torch.device(args.device), args.seed + state.get("decisions", 0))
    if state:
        run.resume(state)
        if source:
            print(f"Going on from {checkpoint}. To begin anew from {source}, name a new folder.")
    elif parts:
        run.start_from(*parts)
    if args.bfloat16:
        run.use_bfloat16()
    return plan, run


def save(run: Run, plan: Plan, folder: Path) -> None:
    book, unfinished = find_game(plan.game), folder / "checkpoint.new"
    weights = [*run.policy.parameters(), *run.value.parameters()]
    if not all(part.half().isfinite().all() for part in weights):  # as they are stored
        raise BricabracError("The weights have blown up, and are not saved. Try a lower --rate.")
    torch.save(run.state() | {"plan": asdict(plan)}, unfinished)
    unfinished.replace(folder / CHECKPOINT)
    write_part(folder, book, "policy", run.policy.export())
    write_part(folder, book, "value", run.value.export())


def main() -> None:
    args, started = arguments(), time.monotonic()
    book = find_game(args.game)
    if not book.expert:
        raise BricabracError(f"{book.title} names no inputs for networks: it has no `expert`")
    torch.set_float32_matmul_precision("high")
    torch.set_num_threads(args.threads or torch.get_num_threads())
    args.folder.mkdir(parents=True, exist_ok=True)
    plan, run = begin(args, book)
    since, before = time.monotonic(), run.decisions
    going = before < args.decisions
    left = f"of {args.decisions:,.0f}" if going else "so --decisions asks for no more"
    print(f"{book.name}: {before:,} decisions are done, {left}", flush=True)
    while going:
        run.advance(args.rate, run.decisions / args.decisions)
        now = time.monotonic()
        going = run.decisions < args.decisions and now - started < 60 * args.minutes
        if not going or now - since > REPORT_SECONDS:
            save(run, plan, args.folder)
            wins, rival = run.wins_over_par(), "its target" if plan.exploits else "normal"
            standing = "no game ended" if math.isnan(wins) else f"{wins:.2f} times par"
            print(
                f"{min(run.decisions / args.decisions, 1):4.0%}: {run.decisions:,} decisions,",
                f"{(run.decisions - before) / (now - since):,.0f} a second,",
                f"{standing} against {rival},",
                "entropy {:.2f} and sealed {:.2f}".format(*run.learner.entropies.tolist()),
                flush=True,
            )
            since, before = now, run.decisions


if __name__ == "__main__":
    try:
        main()
    except (BricabracError, OSError) as error:
        raise SystemExit(str(error)) from None
    except KeyboardInterrupt:
        raise SystemExit("Stopped. The same command goes on from the last report.") from None
