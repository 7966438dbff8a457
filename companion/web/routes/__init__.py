"""Every page and route. Importing a module here adds its routes to `routing.ROUTES`."""

# ruff: noqa: F401
from companion.web.routes import (
    camera,
    club,
    devices,
    drill,
    game,
    history,
    setup,
    sharing,
    study,
    uploads,
    words,
)
