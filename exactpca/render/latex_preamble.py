"""What goes round the body of a LaTeX document: only the packages that the body uses."""

from exactpca.document.blocks import Document
from exactpca.render.characters import OTHER_FONTS
from exactpca.render.latex_text import OTHER_SCRIPT, escape

NEEDS_XELATEX = "% !TeX program = xelatex"
_PACKAGES = {
    "amsmath": "",
    "amssymb": "",
    "booktabs": "\\toprule",
    "longtable": "\\begin{longtable}",
    "pgfplots": "\\begin{axis}",
}
_FONTS = r"""\usepackage{iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
\else
  \usepackage{fontspec}
\fi"""
# The class sets even an unframed solution in a box, which can run past the foot of a page.
_EXAM = r"""\usepackage{needspace}
\pointsdroppedatright
\pointformat{[\thepoints]}
\marksnotpoints
\renewenvironment{TheSolution}
  {\par\nopagebreak\setlength{\parskip}{0.5\baselineskip}}{\par\medskip}"""
# Marks end at the text's right edge. A question has its section's heading, so needs no number.
_EXAM_PAGE = r"""\setlength{\rightpointsmargin}{25mm}
\let\examdroppoints\droppoints
\renewcommand{\droppoints}{\hspace*{5em}\examdroppoints}
\renewcommand{\questionlabel}{}
\renewcommand{\questionshook}{\setlength{\leftmargin}{0pt}\setlength{\labelwidth}{0pt}}"""
_OTHER_SCRIPT = r"""\usepackage{iftex}
\ifPDFTeX
  \errmessage{This document has letters that pdflatex cannot set. Use xelatex or lualatex}
\fi
\usepackage{fontspec}
\tracinglostchars=3 % a letter that the font lacks is an error, never a gap
% The first installed font that has these letters sets them. Add your own font to the list.
\newcommand{\otherfont}{}
\ExplSyntaxOn
\clist_map_inline:nn {FONTS} {
  \IfFontExistsTF{#1}{
    \group_begin: \fontspec{#1} \bool_gset_true:N \g_tmpa_bool
    \str_map_inline:nn {LETTERS} { \iffontchar\font`##1 \else \bool_gset_false:N \g_tmpa_bool \fi }
    \group_end:
    \bool_if:NT \g_tmpa_bool { \renewcommand{\otherfont}{\fontspec{#1}} \clist_map_break: }
  }{}
}
\ExplSyntaxOff
\NewDocumentCommand{\otherscript}{m}{{\otherfont #1}}"""


def standalone(document: Document, body: str) -> str:
    title, author = (escape(text, breakable=True) for text in (document.title, document.author))
    is_exam = "\\begin{questions}" in body
    other = _other_script(title + author + body)
    lines = [NEEDS_XELATEX] if other else []
    lines += [
        f"\\documentclass[11pt,a4paper,fleqn]{{{'exam' if is_exam else 'article'}}}",
        *([_switch(document)] if "\\begin{solution}" in body else []),
        other or _FONTS,
        "\\usepackage[margin=25mm]{geometry}",
        *_packages(body),
        "\\usepackage{parskip}",
        *([_EXAM, _EXAM_PAGE] if is_exam else []),
        "\\allowdisplaybreaks",
        "\\setlength{\\mathindent}{2em}",
        "\\setlength{\\emergencystretch}{8em}",
        "\\setlength{\\topsep}{1ex}",
        "\\AtBeginDocument{\\setlength{\\abovedisplayskip}{1.4ex plus .4ex}%",
        "  \\setlength{\\belowdisplayskip}{.8ex plus .4ex}}",
        "\\makeatletter",
        "\\renewcommand{\\section}{\\@startsection{section}{1}{0pt}{-3ex plus -1ex minus -.2ex}%",
        "  {.4ex}{\\raggedright\\large\\bfseries\\boldmath}}",
        "\\makeatother",
        "",
        "\\begin{document}",
    ]
    heading = [f"{{\\LARGE {title}\\par}}"] if title else []
    heading += [f"\\medskip{{\\large {author}\\par}}"] if author else []
    if heading:
        lines += [
            "",
            "\\begin{center}",
            *(f"  {line}" for line in heading),
            "\\end{center}",
            "\\medskip",
        ]
    return "\n".join([*lines, "", body, "", "\\end{document}", ""])


def fragment(document: Document, body: str) -> str:
    other = _other_script(body)
    needs = [other] if other else ["\\usepackage[T1]{fontenc}", "\\usepackage{lmodern}"]
    needs += _packages(body)
    if "\\begin{questions}" in body:
        needs = ["\\documentclass{exam}", _switch(document), *needs, _EXAM]
    engine = ", and xelatex or lualatex" if other else ""
    comment = [f"% Needs in the preamble{engine}:"]
    comment += [f"%   {line}" for line in "\n".join(needs).split("\n")]
    settings = "\\begingroup\\allowdisplaybreaks\\setlength{\\emergencystretch}{8em}"
    settings += "\\setlength{\\parindent}{0pt}"
    return "\n".join([*comment, settings, "", body, "", "\\endgroup", ""])


def _switch(document: Document) -> str:
    command = "\\printanswers" if document.answers else "\\noprintanswers"
    return f"{command} % \\printanswers gives the key, \\noprintanswers the question paper"


def _packages(body: str) -> list[str]:
    names = [name for name, sign in _PACKAGES.items() if sign in body]
    lines = [f"\\usepackage{{{','.join(names)}}}"]
    return lines + ["\\pgfplotsset{compat=1.16}"] * ("pgfplots" in names)


def _other_script(source: str) -> str:
    """The font set-up for letters beyond pdflatex, if the source has any."""
    words = [run.partition("}")[0] for run in source.split(OTHER_SCRIPT + "{")[1:]]
    letters = "".join(sorted(set("".join(words)) - {" ", "\n"}))
    fonts = ",\n  ".join(OTHER_FONTS).replace(" ", "~").replace("~~", "  ")
    return _OTHER_SCRIPT.replace("FONTS", fonts).replace("LETTERS", letters) if words else ""
