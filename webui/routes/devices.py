"""Pairing a camera, a remote or a television, and unpairing it."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, abort, request

from scorekeeper.session.devices import SECURE_ROLES, DeviceRole
from webui.access import open_to, remember_device, visitor
from webui.present.devices import pairing_url
from webui.routes.exchange import as_json, as_qr_code, body, state_of
from webui.services import Services

# The first that a browser's User-Agent mentions names the device.
_KINDS = {"iPhone": "iPhone", "iPad": "iPad", "OBS/": "OBS", "Android": "Android device"}


class _Offer(msgspec.Struct):
    role: DeviceRole
    address: str | None = None


class _Code(msgspec.Struct):
    code: Annotated[str, msgspec.Meta(max_length=100)]


class _Device(msgspec.Struct):
    id: str


def routes(services: Services) -> Blueprint:
    routes, devices = Blueprint("devices", __name__), services.devices

    @routes.post("/pairing")
    def offer() -> Response:
        asked = body(_Offer)
        if asked.role in SECURE_ROLES:
            services.tls.offer(asked.role, asked.address)
        else:
            services.lan.open(asked.address)
            devices.offer(asked.role)
        return state_of(services)

    @routes.get("/pairing/<any(camera, remote):role>.svg")
    def code(role: DeviceRole) -> Response:
        text = devices.codes().get(role) or abort(404, "No code is waiting to be used.")
        return as_qr_code(pairing_url(services, role, text))

    @routes.post("/pair")
    @open_to("newcomer", "camera", "remote")  # A phone may change its role, with a new code.
    def pair() -> Response:
        agent = request.user_agent.string
        name = next((name for sign, name in _KINDS.items() if sign in agent), "Browser")
        device, secret = devices.pair(body(_Code).code, request.is_secure, name)
        devices.revoke(visitor().id)
        if device.role == "camera":
            services.camera_choice.choose("phone")
        remember_device(response := as_json({"role": device.role}), secret)
        return response

    @routes.post("/unpair")
    def unpair() -> Response:
        devices.revoke(body(_Device).id)
        return state_of(services)

    return routes
