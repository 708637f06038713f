"""The games of a Loonacy deck. They have no secrets, so every viewer is shown the same."""

from webui.present.loonacy import classic, go_fish, peace, rummy, solitaire

PAGES = {
    "loonacy": classic,
    "peace": peace,
    "go-fish": go_fish,
    "rummy": rummy,
    "solitaire": solitaire,
}
