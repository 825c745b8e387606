"""The editors' requests. An edit is sent with the form's state, and answers with changes to it."""

from io import BytesIO
from typing import Any

from flask import (
    Blueprint,
    Response,
    abort,
    jsonify,
    redirect,
    render_template,
    request,
)
from flask import send_file as send
from flask.typing import ResponseReturnValue as Answer

from deckgen.errors import OptionError
from deckgen.messages import Message
from deckgen.studio import previews
from deckgen.studio.calls import COMMANDS, Call, gone
from deckgen.studio.form_state import form_state
from deckgen.studio.labels import with_labels
from deckgen.studio.uploads import Upload, Uploads, upload_name

_COMMAND = f"/<any({', '.join(COMMANDS)}):command>"
_MOST_FOUND = 48
_A_DAY = 86_400


def editor_routes(uploads: Uploads) -> Blueprint:
    """The editors' modules load when they are first asked for, as most visits need none."""
    routes = Blueprint("editors", __name__)

    def requested_call(command: str) -> Call:
        return Call.read(command, request.args.items(multi=True), uploads)

    @routes.get("/new-handout")
    def new_handout() -> Answer:
        from deckgen.studio.editors.handout_edits import blank

        recipe = blank(_first_title(), uploads)
        return redirect(Call("book", (("book", recipe.value),), uploads).address())

    @routes.post("/book/edit/book")
    def edit_handout() -> Answer:
        from deckgen.studio.editors import handout_edits as edits

        call, form = requested_call("book"), request.form
        action, number = form["action"], form.get("number", 0, int)
        changes: dict[str, Any] = {}
        if action in ("blank", "copy"):
            is_blank = action == "blank"
            recipe = (
                edits.blank(_first_title(), uploads)
                if is_blank
                else edits.own_copy(form_state(call).call)
            )
            changes = dict.fromkeys(edits.OVERRIDES, "")
        elif action == "add":
            recipe = edits.added(_upload(call, "book"), number, form["content"], uploads)
        elif action == "move":
            recipe = edits.moved(_upload(call, "book"), number, form.get("to", None, int), uploads)
        else:
            texts = {key[1:]: form.getlist(key) for key in form if key.startswith(".")}
            recipe = edits.changed(_upload(call, "book"), number, texts, uploads)
        return jsonify(set=changes | {"book": recipe.value}, text=recipe.path.read_text("utf-8"))

    @routes.get("/book/recipe")
    def save_recipe() -> Answer:
        from deckgen.studio.editors.handout_edits import with_options

        call = requested_call("book")
        recipe = with_options(call, _upload(call, "book"))
        files = {name: path.read_bytes() for name, path in recipe.files().items()}
        name, data = previews.packed(recipe.path.stem, files)
        return send(BytesIO(data), as_attachment=True, download_name=name)

    @routes.post(f"{_COMMAND}/edit/<any(words, pairs):key>")
    def edit_list(command: str, key: str) -> Answer:
        from deckgen.studio.editors.word_lists import with_entry

        call = requested_call(command)
        _upload(call, key)
        return jsonify(set=with_entry(call, key, *map(request.form.getlist, ("old", "new"))))

    @routes.post(f"{_COMMAND}/edit/pictures")
    def edit_picture(command: str) -> Answer:
        from deckgen.studio.editors.pictures import with_choice

        form = request.form
        said: dict[str, Any] = {"name": form["name"]} if "name" in form else {}
        said |= {"leave_out": form["leave-out"]} if "leave-out" in form else {}
        said |= {"crop": form.getlist("crop", float)} if "crop" in form else {}
        folder = _upload(requested_call(command), "pictures")
        return jsonify(set={"pictures": with_choice(folder, form["file"], said, uploads).value})

    @routes.get("/uploads/<id>/pictures.toml")
    def save_choices(id: str) -> Answer:
        from deckgen.readers.pictures.choices import FILE_NAME, write_choices
        from deckgen.studio.editors.pictures import choices_in

        text = write_choices(choices_in(uploads.find(id) or abort(404)).values())
        return send(BytesIO(text.encode()), as_attachment=True, download_name=FILE_NAME)

    @routes.get("/symbols")
    def search_pictures() -> Answer:
        from deckgen.decks.picture_names.matching import candidates

        words = [word[:100] for word in request.args.getlist("word")[:3] if word.strip()]
        found = dict.fromkeys(picture for word in words for picture in candidates(word))
        return render_template("editors/found.html", found=list(found)[:_MOST_FOUND])

    @routes.get("/symbols/<code>.svg")
    def built_in(code: str) -> Answer:
        from deckgen.studio.editors.symbols import built_in_picture

        drawing = built_in_picture(code) or abort(404)
        headers = {"Cache-Control": f"max-age={_A_DAY}"}
        return Response(drawing, mimetype="image/svg+xml", headers=headers)

    return routes


def _upload(call: Call, name: str) -> Upload:
    if name not in call.fields or not (upload := call.upload(name)):
        raise OptionError(gone(upload_name(call.text(name)) or Message("The file")))
    return upload


def _first_title() -> str:
    return with_labels(Message("My handout"))
