"""What the studio's HTML templates have to word things with.

    {{ _("Save {file} in {count:# folder|# folders}.", file=link, count=2) }}

A `Message` that a template prints is translated too. `scripts/languages` collects both.
"""

import re
from typing import Any

from flask import Flask
from markupsafe import Markup, escape

from deckgen import languages
from deckgen.messages import Message
from deckgen.studio import language
from deckgen.studio.labels import with_labels
from deckgen.studio.uploads import Uploads
from deckgen.web.direction import isolated


def for_reader(message: str, uploads: Uploads) -> str:
    """A refusal or note in the user's language, with options and files as they know them."""
    return isolated(uploads.with_own_names(with_labels(message)), language.reader())


def add_words(app: Flask, uploads: Uploads) -> None:
    def phrase(template: str, /, **values: object) -> str:
        """A value may be markup, such as a link. All else is text, the translation too."""
        markup = {name: value for name, value in values.items() if isinstance(value, Markup)}
        marked = values | {name: f"\0{name}\0" for name in markup}
        text = for_reader(Message(template, **marked), uploads)
        if not markup:
            return text
        return Markup(re.sub(r"\0(\w+)\0", lambda name: markup.get(name[1], ""), str(escape(text))))

    def printed(value: Any) -> Any:
        return for_reader(value, uploads) if isinstance(value, Message) else value

    app.jinja_env.finalize = printed
    app.add_template_filter(lambda note: for_reader(note, uploads), "for_reader")
    app.jinja_env.globals |= {
        "_": phrase,
        "page_language": lambda: language.attributes(language.reader()),
        "languages": {code: own for code, (_, own) in languages.NAMES.items()},
    }
