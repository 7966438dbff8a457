"""Moved to `Site.stop`."""

from collections.abc import Callable

from flask import Flask

from companion.web.context import site


def install(app: Flask, stop: Callable[[], None]) -> None:
    site(app).stop = stop
