"""A network camera on loopback that can be switched off, frozen and given a password."""

import base64
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.capture.scenes import jpeg


class MjpegCamera:
    def __init__(self, image, login=None, fps=10):
        self.login, self.fps, self.frozen, self.port = login, fps, False, 0
        self.show(image)
        self.switch_on()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/video"

    def show(self, image):
        self.picture = jpeg(image)

    def switch_on(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self.server.camera = self
        self.port = self.server.server_port
        Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()

    def switch_off(self):
        server, self.server = self.server, None
        if server:
            server.shutdown()
            server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.switch_off()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        camera = self.server.camera
        if (
            camera.login
            and self.headers["Authorization"] != f"Basic {base64.b64encode(camera.login).decode()}"
        ):
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="camera"')
            self.end_headers()
            return
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(OSError):
            while camera.server is self.server:
                if not camera.frozen:
                    picture = camera.picture
                    head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(picture)
                    self.wfile.write(head + picture + b"\r\n")
                time.sleep(1 / camera.fps)

    def log_message(self, *arguments):
        pass
