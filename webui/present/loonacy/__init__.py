"""The games of a Loonacy deck. They have no secrets, so every viewer is shown the same."""

from webui.present.loonacy import peace

PAGES = {"peace": peace}
