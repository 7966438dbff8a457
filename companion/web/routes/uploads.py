"""A video or a batch of photos, to be scored afterwards."""

from collections.abc import Iterator
from typing import Annotated

from flask import request
from pydantic import Field
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge
from werkzeug.sansio.multipart import Data, Epilogue, File, MultipartDecoder, NeedData
from werkzeug.sansio.multipart import Field as FormField

from companion.afterwards.files import MAX_BYTES, Piece
from companion.afterwards.uploads import UploadReport
from companion.messages import Message
from companion.web.context import site
from companion.web.routes.setup import NewGame
from companion.web.routing import Refused, Who, route
from companion.web.views import View

_CHUNK_BYTES = 2**18


class NewUpload(NewGame):
    size: Annotated[int, Field(ge=0)] | None = None  # bytes


@route("POST /api/uploads", Who.LONE_BOARD)
def prepare(body: NewUpload) -> UploadReport:
    return site().uploads.prepare(body.start, body.size or 0).report()


@route("PUT /api/uploads/<upload_id>", Who.LONE_BOARD, takes="multipart/form-data")
def receive(upload_id: str) -> UploadReport:
    boundary = request.mimetype_params.get("boundary")
    if request.mimetype != "multipart/form-data" or not boundary:
        raise Refused(Message("upload.not_a_form"))
    request.max_content_length = 2 * MAX_BYTES  # the files' own limit comes first, and says more
    return site().uploads.receive(upload_id, _pieces(boundary), request.content_length).report()


class UploadList(View):
    uploads: list[UploadReport]


@route("GET /api/uploads", Who.LONE_BOARD)
def listing() -> UploadList:
    return UploadList(site().uploads.reports())


@route("GET /api/uploads/<upload_id>", Who.LONE_BOARD)
def progress(upload_id: str) -> UploadReport:
    return site().uploads.report(upload_id)


@route("DELETE /api/uploads/<upload_id>", Who.LONE_BOARD)
def cancel(upload_id: str) -> UploadReport:
    return site().uploads.forget(upload_id)


def _pieces(boundary: str) -> Iterator[Piece]:
    """`request.files` would hold every file open, out of reach of a progress bar or a cancel."""
    decoder, in_file = MultipartDecoder(boundary.encode(errors="replace"), 4 * _CHUNK_BYTES), False
    try:
        while not isinstance(event := decoder.next_event(), Epilogue):
            if isinstance(event, NeedData):
                decoder.receive_data(request.stream.read(_CHUNK_BYTES) or None)
            elif isinstance(event, File | FormField):
                in_file = isinstance(event, File)
                if isinstance(event, File):
                    yield event.filename
            elif isinstance(event, Data) and in_file:
                yield event.data
    except (ValueError, ClientDisconnected, RequestEntityTooLarge):
        raise Refused(Message("upload.broke_off")) from None
