"""Choosing a camera, seeing what it sees, and sending frames and photos."""

import io

from flask import Response, abort, render_template, request, send_file

from companion.capture import choices, phone, webcams
from companion.capture.profiles import parse_corners
from companion.errors import NotFound
from companion.live.camera import CameraState
from companion.messages import Message
from companion.records import export_game
from companion.rules.schema import Model, Number, Text
from companion.table.summary import Summary
from companion.vision.alphabet import unreadable_notice
from companion.web.context import current_board, current_table, is_host, site
from companion.web.network.sharing import Share
from companion.web.routes.devices import Device, list_devices
from companion.web.routes.game import game
from companion.web.routes.sharing import current_share, open_sharing
from companion.web.routing import Refused, Who, route
from companion.web.views import View

_MAX_SENDER_LENGTH = 64


class CameraAnswer(CameraState):
    host: bool
    well_placed: bool  # it sees the board, and nothing about the view would help
    sharing: Share | None
    devices: list[Device]  # only the computer is told
    unreadable: Message | None
    sleep_warning: Message | None


@route("GET /api/camera", Who.PLAYERS)
def camera_state() -> CameraAnswer:
    table, state = current_table(), current_board().camera.state()
    about_view = [each for each in state["advice"] if each.key != "live.behind"]
    return {
        **state,
        "well_placed": state["state"] == "live" and state["board"] in ("clear", "moving") and not about_view,
        "host": is_host(),
        "sleep_warning": site().sleep_warning,
        "sharing": current_share(),
        "devices": list_devices().devices if is_host() and site().sharing.address else [],
        "unreadable": unreadable_notice(playing.tile_set) if (playing := table.game) else None,
    }


class CameraChoice(Model):
    camera: Text | Number


@route("POST /api/camera", Who.PLAYERS)
def choose_camera(body: CameraChoice) -> CameraAnswer:
    choice = str(body.camera).strip()
    if choice not in (choices.PHONE, choices.NO_CAMERA) and not is_host():
        raise Refused(Message("web.host_chooses_camera"), 403)
    if choice.lower() == choices.PHONE and is_host():
        open_sharing()
    current_board().camera.choose(choice)
    return camera_state()


class WebcamView(View):
    id: str
    name: str


class Webcams(View):
    cameras: list[WebcamView]


@route("GET /api/cameras", Who.HOST)
def list_cameras() -> Webcams:
    return Webcams([WebcamView(webcam.id, webcam.name) for webcam in webcams.list_webcams()])


@route("GET /api/camera/preview.jpg", Who.PLAYERS, gives="image/jpeg")
def preview() -> Response:
    """The board alone. While none is found, the computer gets the whole picture, to aim the camera by."""
    camera = current_board().camera
    board = camera.state()["board"]
    if is_host():
        return _picture(camera.whole_frame() if board == "no-board" else camera.preview())
    if board in ("no-board", "hidden"):  # a rack may now lie where the board was
        raise NotFound(Message("page_welcome.board_missing"))
    return _picture(camera.preview())


@route("GET /api/camera/frame.jpg", Who.HOST, gives="image/jpeg")
def whole_frame() -> Response:
    return _picture(current_board().camera.whole_frame())


def _picture(jpeg: bytes | None) -> Response:
    if jpeg is None:
        raise NotFound(Message("web.no_picture"))
    return Response(jpeg, mimetype="image/jpeg")


@route("GET /api/camera/footage.zip", Who.PLAYERS, gives="application/zip")
def footage() -> Response:
    state = current_table().current()
    record = export_game(state.shown_game, "json")
    data = current_board().camera.recorder.save(state.id, record.data)
    name = f"{record.filename.removesuffix('.json')}-camera.zip"
    return send_file(io.BytesIO(data), "application/zip", as_attachment=True, download_name=name)


class Corners(Model):
    corners: object


@route("PUT /api/camera/corners", Who.HOST)
def set_corners(body: Corners) -> CameraAnswer:
    current_board().camera.set_corners(parse_corners(body.corners))
    return camera_state()


@route("DELETE /api/camera/corners", Who.HOST)
def forget_corners() -> CameraAnswer:
    current_board().camera.set_corners(None)
    return camera_state()


@route("POST /api/camera/frames", Who.PLAYERS, takes="image/*")
def receive_frame(*, sender: str = "") -> CameraAnswer:
    request.max_content_length = phone.MAX_FRAME_BYTES
    camera = current_board().camera
    try:
        camera.receive_phone_frame(request.get_data(), sender[:_MAX_SENDER_LENGTH])
    except phone.PhoneNotInUse:
        if camera.closed:  # the server is stopping, and a phone that got 409 would not film for the next
            abort(503)
        raise
    return camera_state()


@route("POST /api/game/photo", Who.PLAYERS, takes="image/*")
def score_photo() -> Summary:
    upload = next(iter(request.files.values()), None) if request.mimetype == "multipart/form-data" else None
    current_board().camera.score_photo(upload.read() if upload else request.get_data())
    return game()


@route("GET /phone", Who.PLAYERS, gives="text/html")
def phone_page() -> str:
    return render_template("phone.html")
