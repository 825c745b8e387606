"""A deck as a package for LaTeX or Typst: a list of codes, and a PDF with a card on each page.

Both typesetters place a page of a PDF as it is, so the art is the printed cards' own.
"""

import re
from collections.abc import Iterator, Mapping

from deckgen.errors import OutputError, quoted
from deckgen.messages import Message
from deckgen.output import writers
from deckgen.scene import Page, Printout

PACKAGES = {"sty": "LaTeX", "typ": "Typst"}

_LATEX = r"""% \card{CODE} sets a card in a line of text, and \card[3cm]{CODE} at that height.
% Written by deckgen. Keep @ART@ in the same folder as this file.
\NeedsTeXFormat{LaTeX2e}[2020/10/01]
\ProvidesPackage{\@currpath\@currname}[cards by deckgen]
\RequirePackage{graphicx}
\edef\deckgen@art{\ifx\CurrentFilePath\@empty\else\CurrentFilePath/\fi\detokenize{@ART@}}
\def\deckgen@add#1#2#3{%
  \expandafter\xdef\csname deckgen@card@#1\endcsname{{\deckgen@art}{#2}{#3}{@SMALL@mm}}}
% The packages of several decks share these commands.
\ifdefined\deckcard\else
  \newdimen\deckgen@height
  \define@key{deckgen}{height}{\setlength\deckgen@height{#1}}
  \def\deckgen@place#1#2#3#4{%
    \edef\deckgen@page{\ifdim\deckgen@height<#4 #3\else#2\fi}%
    \raisebox{\dimexpr0.6ex-0.5\height}{%
      \includegraphics[page=\deckgen@page,height=\deckgen@height]{#1}}}
  \NewDocumentCommand\deckcard{O{1.6em}m}{\begingroup
    \in@{=}{#1}\ifin@\setkeys{deckgen}{#1}\else\setlength\deckgen@height{#1}\fi
    \ifcsname deckgen@card@#2\endcsname
      \expandafter\expandafter\expandafter\deckgen@place\csname deckgen@card@#2\endcsname
    \else
      \PackageError{deckgen}{There is no card `#2'}{The codes are at the end of the package.}%
    \fi\endgroup}
  \ifdefined\card
    \PackageWarningNoLine{deckgen}{\string\card\space is taken. Use \string\deckcard}
  \else
    \NewCommandCopy\card\deckcard
  \fi
\fi
\def\cardcredit{@CREDIT@}
@CARDS@
"""

_TYPST = """// #card("CODE") sets a card in the text, and #card("CODE", height: 3cm) at that height.
// Written by deckgen, for Typst 0.14 or later. Keep @ART@ in the same folder as this file.
#let card-credit = @CREDIT@
#let card-pages = (
@CARDS@
)
#let card(code, height: 1.6em) = {
  let code = str(code)
  assert(code in card-pages, message: "There is no card " + repr(code) + ".")
  let (large, small) = card-pages.at(code)
  context box(baseline: 50% - 0.26em, image(
    "@ART@",
    page: if height.to-absolute() < @SMALL@mm { small } else { large },
    height: height,
    alt: code,
  ))
}
"""
_TEX_SIGNS = re.compile(r"[\\{}%#~^\x00-\x1f]")


def package_files(
    stem: str, format: str, cards: Mapping[str, tuple[Page, Page]], small_below: float, credit: str
) -> Iterator[tuple[str, bytes]]:
    """`cards` has a large and a small drawing for each code. Heights are in mm."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]*", stem):
        raise OutputError(
            Message(
                "{name} cannot be the name of a {system} package. Use plain letters, digits and "
                "hyphens, as in cards.{format}.",
                name=quoted(stem),
                system=PACKAGES[format],
                format=format,
            ),
            "output",
        )
    # Packages of one name may hold different decks, so each format has its own art.
    art = f"{stem}-{PACKAGES[format].lower()}.pdf"
    pages = [page for pair in cards.values() for page in pair]
    numbered = {code: (2 * i + 1, 2 * i + 2) for i, code in enumerate(cards)}
    if format == "sty":
        text, credit = _LATEX, _TEX_SIGNS.sub("", credit)
        rows = [
            rf"\deckgen@add{{{_TEX_SIGNS.sub('', code)}}}{{{large}}}{{{small}}}"
            for code, (large, small) in numbered.items()
        ]
    else:
        text, credit = _TYPST, _string(credit)
        rows = [f"  {_string(code)}: {pair}," for code, pair in numbered.items()]
    values = {"ART": art, "SMALL": f"{small_below:.1f}", "CREDIT": credit}
    values["CARDS"] = "\n".join(rows)
    yield f"{stem}.{format}", re.sub("@([A-Z]+)@", lambda name: values[name[1]], text).encode()
    yield art, writers.write(Printout(pages), "pdf")


def _string(text: str) -> str:
    """As Typst spells it."""
    return '"' + re.sub(r'[\\"\x00-\x1f]', lambda sign: rf"\u{{{ord(sign[0]):x}}}", text) + '"'
