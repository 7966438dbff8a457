"""Choosing a camera, seeing what it sees, and sending frames and photos."""

from typing import Any

from flask import Blueprint, Response, render_template, request
from werkzeug.exceptions import BadRequest, NotFound

from companion.capture import choices, phone, webcams
from companion.capture.profiles import parse_corners
from companion.web.bodies import json_body
from companion.web.context import current_camera, current_sharing, current_table, is_host, require_host
from companion.web.sharing_routes import open_sharing

_MAX_SENDER_LENGTH = 64

blueprint = Blueprint("camera", __name__)


@blueprint.get("/api/camera")
def camera_state() -> dict[str, Any]:
    share = current_sharing().share
    sharing = share and {"address": share.address, "links": share.links}
    return {**current_camera().state(), "host": is_host(), "sharing": sharing}


@blueprint.post("/api/camera")
def choose_camera() -> dict[str, Any]:
    choice = json_body().get("camera")
    if type(choice) not in (str, int):
        raise BadRequest('Name the camera, such as {"camera": "phone"}.')
    choice = str(choice).strip()
    if choice not in (choices.PHONE, choices.NO_CAMERA):
        require_host("choose a webcam, an address or a file")
    if choice.lower() == choices.PHONE and is_host():
        open_sharing()
    current_camera().choose(choice)
    return camera_state()


@blueprint.get("/api/cameras")
def list_cameras() -> dict[str, Any]:
    require_host("list its cameras")
    return {"cameras": [{"id": webcam.id, "name": webcam.name} for webcam in webcams.list_webcams()]}


@blueprint.get("/api/camera/preview.jpg")
def preview() -> Response:
    return _picture(current_camera().preview())


@blueprint.get("/api/camera/frame.jpg")
def whole_frame() -> Response:
    require_host("show the whole frame, which may include racks")
    return _picture(current_camera().whole_frame())


@blueprint.put("/api/camera/corners")
def set_corners() -> dict[str, Any]:
    current_camera().set_corners(parse_corners(json_body().get("corners")))
    return camera_state()


@blueprint.delete("/api/camera/corners")
def forget_corners() -> dict[str, Any]:
    current_camera().set_corners(None)
    return camera_state()


@blueprint.post("/api/camera/frames")
def receive_frame() -> dict[str, Any]:
    request.max_content_length = phone.MAX_FRAME_BYTES
    sender = request.args.get("sender", "")[:_MAX_SENDER_LENGTH]
    current_camera().receive_phone_frame(request.get_data(), sender)
    return camera_state()


@blueprint.post("/api/game/photo")
def score_photo() -> dict[str, Any]:
    upload = next(iter(request.files.values()), None) if request.mimetype == "multipart/form-data" else None
    current_camera().score_photo(upload.read() if upload else request.get_data())
    return current_table().summary()


@blueprint.get("/phone")
def phone_page() -> str:
    return render_template("phone.html")


def _picture(jpeg: bytes | None) -> Response:
    if jpeg is None:
        raise NotFound("The camera has sent no picture yet: wait a moment, or choose a camera.")
    return Response(jpeg, mimetype="image/jpeg")
