"""A network on which answers and events overtake each other, to bring out races in the page and its tests."""

import os
import random
import time

LAG_MS = int(os.environ.get("LAG_MS", "0"))


def _lag():
    time.sleep(random.choice([0, 0, 0.3, 1]) * LAG_MS / 1000)


def with_lag(app):
    """Holds back requests, answers and events at random, by up to LAG_MS each."""
    answer = app.wsgi_app

    def lagging(environ, start_response):
        _lag()
        chunks = answer(environ, start_response)
        try:
            for chunk in chunks:
                _lag()
                yield chunk
        finally:
            chunks.close()

    def dispatch(environ, start_response):
        respond = lagging if environ["PATH_INFO"].startswith("/api/") else answer
        return respond(environ, start_response)

    if LAG_MS:
        app.wsgi_app = dispatch
    return app
