"""Moved to `demo.offer_demo`."""

from flask import Flask

from companion.web.demo import offer_demo


def install(app: Flask, club: object) -> None:
    offer_demo(app)
