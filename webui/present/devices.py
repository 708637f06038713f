"""The paired devices, and the codes that are waiting to be used. For the host alone."""

from scorekeeper.session.devices import SECURE_ROLES, DeviceRole
from webui.present import Json
from webui.services import Services


def present_devices(services: Services) -> Json:
    devices = services.devices
    return {
        "paired": [
            {"id": one.id, "role": one.role, "name": one.name, "present": devices.is_present(one)}
            for one in devices.paired()
        ],
        "codes": {
            role: {"code": text, "url": pairing_url(services, role, text)}
            for role, text in devices.codes().items()
        },
    }


def pairing_url(services: Services, role: DeviceRole, code: str) -> str:
    """Return the address that a phone scans, or that is typed on a television before its code."""
    https, invitation = services.devices.https, services.guests.invitation
    if role in SECURE_ROLES and https:
        return f"https://{https[0]}:{https[1]}/pair?code={code}"
    return f"http://{invitation.address}:{invitation.port}/tv" if invitation else ""
