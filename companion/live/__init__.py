"""Joins a camera to the table: frames go to the tracker, and its proposals to the game."""

from companion.live.camera import LiveCamera

__all__ = ["LiveCamera"]
