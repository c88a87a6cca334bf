"""A request with an `Idempotency-Key` changes something once, however often it is sent.

A repeat gets the first answer again. An answer may hold secrets, so it is stored encrypted with the
caller's key, which the server does not keep.
"""

import base64
import zlib
from contextlib import suppress

from cryptography.fernet import Fernet
from pydantic import BaseModel, ConfigDict
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bricabrac.server.guard import header_of, receiving_again
from bricabrac.server.keys import derive, digest_of
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes.given import parts_of
from bricabrac.server.storage import receipts
from bricabrac.server.storage.receipts import Receipt

HEADER = b"idempotency-key"
SHORTEST_KEY = 16
ANSWER_SECONDS = 15  # an answer that is not stored within this time never will be


class _Answer(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    status: int = 0
    headers: list[tuple[bytes, bytes]] = []
    body: bytes = b""
    cookies: list[str | None]  # the caller's, before the request and after it

    async def note(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status, self.headers = message["status"], message["headers"]
        self.body += message.get("body", b"")

    def response(self) -> Response:
        response = Response(self.body, self.status)
        response.raw_headers = self.headers
        return response


class Repeats:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        key = header_of(scope, HEADER) if scope.get("method", "GET") != "GET" else None
        if key is None:
            return await self._app(scope, receive, send)
        if len(key) < SHORTEST_KEY:
            raise Refusal(422, "short_key", n=SHORTEST_KEY)
        message = await receive()  # `Guard` has joined the body into one message
        request = scope["method"], scope["path"], scope["query_string"]
        secret = derive(key, *request, header_of(scope, b"authorization"), message["body"])
        cipher = Fernet(base64.urlsafe_b64encode(bytes.fromhex(secret)))
        parts, id = parts_of(scope), digest_of(secret)
        if receipt := await parts.store.ask(receipts.find, id):
            answer = _first_answer(scope, receipt, cipher)
        else:
            receipt = Receipt(id, parts.clock.now())
            answer = await self._do(scope, receiving_again(message, receive), receipt, cipher)
        return await answer.response()(scope, receive, send)

    async def _do(
        self, scope: Scope, receive: Receive, receipt: Receipt, cipher: Fernet
    ) -> _Answer:
        parts = parts_of(scope)
        answer = _Answer(cookies=[parts.cookie.read(scope)])
        outside = receipts.of_this_request.set(receipt)
        try:
            await self._app(scope, receive, answer.note)
        finally:
            receipts.of_this_request.reset(outside)
        answer.cookies += parts.cookie.given_in(answer.headers)
        with suppress(Refusal):  # the change is stored, so the caller must get the answer anyway
            if receipt.is_stored and answer.status < 400:
                sealed = cipher.encrypt(zlib.compress(answer.model_dump_json().encode()))
                await parts.store.do(receipts.add_answer, receipt.id, sealed.decode())
            # Only a first step was stored, such as arriving at a rematch. So a repeat must run
            # again.
            elif receipt.is_stored:
                await parts.store.do(receipts.drop, receipt.id)
        return answer


def _first_answer(scope: Scope, receipt: Receipt, cipher: Fernet) -> _Answer:
    parts = parts_of(scope)
    if receipt.answer is None:
        is_coming = parts.clock.now() < receipt.at + ANSWER_SECONDS
        raise Refusal(503, "busy") if is_coming else Refusal(409, "done_already")
    answer = _Answer.model_validate_json(zlib.decompress(cipher.decrypt(receipt.answer)))
    if parts.cookie.read(scope) not in answer.cookies:
        raise Refusal(409, "done_already")
    return answer
