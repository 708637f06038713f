"""What the page's scripts call. These routes are internal, and change along with the scripts.

Whatever changes the state answers with the whole of it.
"""

from webui.routes import camera, cards, decks, history, phones, play, retraining, themes

BLUEPRINTS = (
    play.routes,
    camera.routes,
    phones.routes,
    history.routes,
    themes.routes,
    decks.routes,
    cards.routes,
    retraining.routes,
)
