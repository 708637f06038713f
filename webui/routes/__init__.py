"""What the page's scripts call. These routes are internal, and change along with the scripts.

Whatever changes the state answers with the whole of it.
"""

from webui.routes import (
    camera,
    cards,
    decks,
    devices,
    evening,
    history,
    phone_camera,
    phones,
    play,
    retraining,
    themes,
    words,
)

BLUEPRINTS = (
    play.routes,
    camera.routes,
    phone_camera.routes,
    phones.routes,
    devices.routes,
    history.routes,
    evening.routes,
    themes.routes,
    words.routes,
    decks.routes,
    cards.routes,
    retraining.routes,
)
