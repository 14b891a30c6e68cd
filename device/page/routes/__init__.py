"""`/api/` is the public, documented API. `/page/` is the page's own, and changes with it."""

from device.page.routes import (
    api,
    backup,
    calibration,
    card_pictures,
    cards,
    history,
    live,
    moves,
    simulator,
    teaching,
)

ROUTERS = [
    module.router
    for module in (api, backup, calibration, card_pictures, cards, history, live, moves, simulator, teaching)
]
UPLOAD_LIMITS = backup.UPLOAD_LIMITS | card_pictures.UPLOAD_LIMITS | cards.UPLOAD_LIMITS
