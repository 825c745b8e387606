"""The studio's routes."""

import mimetypes
import sys
from io import BytesIO
from typing import Any, cast
from urllib.parse import unquote

from flask import Flask, Request, Response, abort, jsonify, redirect, render_template, request
from flask import send_file as send
from flask.typing import ResponseReturnValue as Answer
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

import deckgen
from deckgen import limits, wording
from deckgen.errors import DeckgenError, LimitError, OptionError, unknown
from deckgen.messages import Message
from deckgen.output.results import Printable
from deckgen.studio import gallery, grading, guards, previews, views
from deckgen.studio.calls import COMMANDS, Call
from deckgen.studio.editors.routes import editor_routes
from deckgen.studio.form_state import form_state, in_readers_language
from deckgen.studio.page_words import add_words, for_reader
from deckgen.studio.palette import palette_picture
from deckgen.studio.tasks import Progress, Tasks
from deckgen.studio.thumbnails import thumbnail
from deckgen.studio.upload_files import KINDS
from deckgen.studio.uploads import IncomingFile, Uploads
from deckgen.text.fonts import font_path

PATIENCE = 0.4
"""The seconds that a request waits for its job, before it answers with the progress so far."""
_COMMAND = f"/<any({', '.join(COMMANDS)}):command>"
_A_DAY = 86_400


def create_app(uploads: Uploads, tasks: Tasks) -> Flask:
    # Windows may have these down as plain text, which a browser will not run or apply.
    for ending, kind in {".js": "text/javascript", ".css": "text/css"}.items():
        mimetypes.add_type(kind, ending)
    folder = wording.folder() / "studio"
    app = Flask(__name__, "/static", folder / "static", template_folder=folder)
    app.jinja_options = {"autoescape": True, "trim_blocks": True, "lstrip_blocks": True}
    add_words(app, uploads)
    app.config["MAX_CONTENT_LENGTH"] = limits.UPLOAD.most
    app.config["MAX_FORM_PARTS"] = limits.FOLDER_FILES.most + 2
    app.before_request(guards.refuse_other_sites)
    app.after_request(guards.add_safety_headers)

    class UploadRequest(Request):
        def _get_file_stream(self, *args: Any, **kwargs: Any) -> Any:
            """Even on their way in, files lie only in the private folder."""
            return IncomingFile(uploads.root)

    app.request_class = UploadRequest
    app.register_blueprint(editor_routes(uploads))

    def requested_call(command: str) -> Call:
        return Call.read(command, request.args.items(multi=True), uploads)

    @app.get("/")
    def first_page() -> Answer:
        shelves = {name: gallery.shelf(name).values() for name in gallery.SHELVES}
        return render_template("gallery.html", gallery=shelves, version=deckgen.__version__)

    @app.get(_COMMAND)
    def command_page(command: str) -> Answer:
        call, tab = requested_call(command), request.headers.get("Studio-Tab")
        names = {field.key: name for name, field in call.fields.items()}
        edited = request.headers.get("Studio-Edited", "").split(",")
        state = form_state(
            in_readers_language(call), [names[key] for key in edited if key in names]
        )
        if state.call != call and tab is None:
            return redirect(state.call.address())
        opened = unquote(request.headers.get("Studio-Open", ""))
        return views.command_page(state, tasks, tab or object(), PATIENCE, opened)

    @app.get(f"{_COMMAND}/pages/<part>/<int:number>-<any({', '.join(previews.SIZES)}):size>.png")
    def page_picture(command: str, part: str, number: int, size: str) -> Answer:
        call = requested_call(command)
        pages = tasks.finish(call, lambda: previews.preview(call)).parts.get(part, ())
        if not 1 <= number <= len(pages):
            abort(404)
        png = previews.picture(pages[number - 1], previews.SIZES[size])
        return Response(png, mimetype="image/png")

    @app.get("/deck/cards.png")
    def cards_picture() -> Answer:
        call = requested_call("deck")
        png = tasks.finish((call, "cards"), lambda: palette_picture(call))
        return Response(png, mimetype="image/png")

    @app.get("/mark/scans/<int:sheet>-<int:place>-<int:page>.png")
    def scan_picture(sheet: int, place: int, page: int) -> Answer:
        call = requested_call("mark")
        result = tasks.finish(call, lambda: grading.marked(call))
        png = grading.scan_picture(result, sheet, place, page) or abort(404)
        return Response(png, mimetype="image/png")

    @app.get("/mark/gradebook")
    def gradebook() -> Answer:
        call = requested_call("mark")
        if not call.texts("roster"):
            abort(404)
        name, data = tasks.finish((call, "gradebook"), lambda: grading.gradebook(call))
        return send(BytesIO(data), as_attachment=True, download_name=name)

    @app.post("/cancel")
    def cancel() -> Answer:
        tab, is_download = request.headers.get("Studio-Tab"), request.form.get("what") == "download"
        for asker in [(tab, "download")] if is_download else [tab, (tab, "read")]:
            tasks.cancel(asker)
        return "", 204

    @app.get(f"{_COMMAND}/download.<format>")
    def download(command: str, format: str) -> Answer:
        call, tab = requested_call(command), request.headers.get("Studio-Tab")
        if not issubclass(call.job.result, Printable):
            abort(404)
        if format not in call.job.result.formats:
            raise OptionError(unknown(Message("format"), format, call.job.result.formats))
        job = ((call, format), lambda: previews.download(call, format))
        made = tasks.poll(*job, (tab, "download"), PATIENCE) if tab else tasks.finish(*job)
        if isinstance(made, Progress):
            return jsonify(made._replace(label=for_reader(made.label, uploads))._asdict()), 202
        tasks.forget((call, format))
        name, data = made
        return send(BytesIO(data), as_attachment=True, download_name=name)

    @app.post("/uploads")
    def upload() -> Answer:
        limits.UPLOAD.check(request.content_length or 0)
        kind = request.form.get("kind", "")
        if kind not in KINDS:
            raise OptionError(unknown(Message("kind of upload"), kind, KINDS))
        sent = request.files.getlist("file")
        files = [(file.filename or "", cast(IncomingFile, file.stream).path) for file in sent]
        onto, remove = uploads.find(request.form.get("onto", "")), request.form.getlist("remove")
        kept = uploads.add(kind, files, onto, remove=remove, is_written="written" in request.form)
        return jsonify(upload=kept.value), 201

    @app.get("/uploads/<id>")
    def upload_back(id: str) -> Answer:
        if not (kept := uploads.find(id)):
            abort(404)
        files = kept.files()
        name, data = previews.packed(kept.path.stem, {n: p.read_bytes() for n, p in files.items()})
        return send(BytesIO(data), as_attachment=True, download_name=name)

    @app.get(f"/thumbnails/<any({', '.join(gallery.SHELVES)}):shelf>/<name>.png")
    def tile_picture(shelf: str, name: str) -> Answer:
        if name not in gallery.shelf(shelf):
            abort(404)
        return send(BytesIO(thumbnail(shelf, name, uploads)), "image/png", max_age=_A_DAY)

    @app.get("/static/<any(regular, bold):weight>.ttf")
    def font(weight: Any) -> Answer:
        return send(font_path(weight), "font/ttf", max_age=_A_DAY)

    @app.errorhandler(DeckgenError)
    def refused(error: DeckgenError) -> Answer:
        status = 413 if isinstance(error, LimitError) and request.method == "POST" else 400
        return _error_answer(Message("That cannot be made"), error.message, status, uploads)

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> Answer:
        heading, message = Message("That did not work"), error.description or ""
        if isinstance(error, RequestEntityTooLarge):
            message = Message(
                "The limits are {size:,} bytes of uploads and {files:,} files at a time.",
                size=limits.UPLOAD.most,
                files=limits.FOLDER_FILES.most,
            )
        elif error.code == 404:
            heading, message = Message("Not found"), Message("The studio has no such page.")
        elif error.code == 500:
            message = Message(
                "This is a fault in deckgen. The terminal that runs the studio tells more."
            )
            if sys.platform == "emscripten":
                message = Message("This is a fault in deckgen. The browser's console tells more.")
        return _error_answer(heading, message, error.code or 500, uploads)

    return app


def _error_answer(heading: str, message: str, status: int, uploads: Uploads) -> Answer:
    message = for_reader(message, uploads)
    is_scripted = "Studio-Tab" in request.headers and request.endpoint != "command_page"
    if is_scripted or request.endpoint == "upload":
        return jsonify(error=message), status
    return render_template("error.html", heading=heading, message=message), status
