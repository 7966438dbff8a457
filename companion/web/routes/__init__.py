"""Every page and route. Importing a module here adds its routes to `routing.ROUTES`."""

# ruff: noqa: F401
from companion.web.routes import (
    amending,
    camera,
    club,
    devices,
    drill,
    game,
    history,
    judge,
    paper,
    setup,
    sharing,
    study,
    uploads,
    words,
)
