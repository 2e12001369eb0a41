"""The yardstick: a bare Flask app that sends back the JSON it is given, served as Baraka is."""

from flask import Flask, request

from baraka.web import server
from baraka.web.settings import Settings

app = Flask(__name__)


@app.post("/<path:_path>")
def echo(_path):
    return request.get_json()


if __name__ == "__main__":
    server.run(lambda: app, Settings(port=0, workers=1), server_hooks={})
