"""Letting other devices in with a QR code, and shutting them out again."""

import io
from typing import Any

import segno
from flask import Blueprint, Response, current_app
from werkzeug.exceptions import NotFound

from companion.capture.choices import NO_CAMERA
from companion.capture.phone import PhoneCamera
from companion.web.bodies import json_body
from companion.web.context import current_camera, current_sharing, require_host
from companion.web.sharing import Share

blueprint = Blueprint("sharing", __name__)


def open_sharing(address: str | None = None) -> Share:
    return current_sharing().open(current_app.wsgi_app, address)


@blueprint.get("/api/sharing")
def sharing_state() -> dict[str, Any]:
    require_host("list its addresses")
    share = current_sharing().share
    return {
        "addresses": current_sharing().addresses(),
        "address": share and share.address,
        "links": share and share.links,
    }


@blueprint.post("/api/sharing")
def start_sharing() -> dict[str, Any]:
    require_host("open the table to the network")
    open_sharing(json_body().get("address"))
    return sharing_state()


@blueprint.delete("/api/sharing")
def stop_sharing() -> dict[str, Any]:
    require_host("close the table to the network")
    current_sharing().revoke()
    if isinstance(current_camera().source, PhoneCamera):
        current_camera().choose(NO_CAMERA)
    return sharing_state()


@blueprint.get("/api/sharing/<any(camera, photo, table):purpose>.svg")
def qr_code(purpose: str) -> Response:
    share = current_sharing().share
    if share is None:
        raise NotFound("The table is not shared: choose Use my phone first.")
    svg = io.BytesIO()
    segno.make(share.links[purpose], error="m").save(svg, kind="svg", light="white", border=3, omitsize=True)
    return Response(svg.getvalue(), mimetype="image/svg+xml")
