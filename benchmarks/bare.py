"""The yardstick for the load benchmark: a FastAPI route that commits one row, and no more."""

import argparse
import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor

import sqlalchemy as sa
import uvicorn
from fastapi import FastAPI

from bricabrac.server.routes.bodies import Moves
from bricabrac.server.storage.database import connect

parser = argparse.ArgumentParser()
parser.add_argument("--database")
engine = connect(parser.parse_known_args()[0].database)
rows = sa.Table("bare", sa.MetaData(), sa.Column("turn", sa.Integer), sa.Column("move", sa.Text))
rows.create(engine)
app, one_writer = FastAPI(), ThreadPoolExecutor(1)  # as in the real server


def commit(body: Moves) -> None:
    with engine.begin() as db:
        db.execute(rows.insert(), {"turn": body.turn, "move": body.moves[0]})


@app.post("/moves")
async def move(body: Moves) -> dict[str, int]:
    await asyncio.get_running_loop().run_in_executor(one_writer, commit, body)
    return {"turn": body.turn + 1}


listener = socket.create_server(("127.0.0.1", 0))
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(f"The bare route is at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
