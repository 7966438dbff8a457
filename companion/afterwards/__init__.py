"""Scores a game afterwards, from photos, a video or saved footage, for `replay` and for uploads."""
