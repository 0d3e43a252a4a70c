"""The output formats by name. Each printer is imported only when it is asked for."""

from os import PathLike
from pathlib import PurePath

from exactpca.document.blocks import Document
from exactpca.errors import InputError

SUFFIXES = {
    ".txt": "text",
    ".tex": "latex",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".pdf": "pdf",
    ".json": "json",
    ".csv": "csv",
    ".png": "png",
    ".svg": "svg",
    ".xlsx": "xlsx",
}
# Suffixes of formats that are not written, and what to do instead. Other programs trust a suffix.
_FOREIGN = {
    "doc docx odt rtf pages": " For Word, save as .md and convert that with pandoc.",
    "xls xlsm xlsb ods numbers tsv tab": " A spreadsheet program opens .csv.",
    "jpg jpeg gif bmp tif tiff webp avif heic eps ps emf wmf svgz pgf": "",
    "ppt pptx odp epub dvi xps typ rst adoc org qmd rmd ipynb xhtml mhtml py r m": "",
    "xml yaml yml toml jsonl ndjson parquet feather arrow npy npz mat pkl pickle h5 hdf5": "",
    "rds rdata sav dta db sqlite zip gz bz2 xz zst tar tgz 7z": "",
}


def _advice(suffix: str) -> str | None:
    return next((text for names, text in _FOREIGN.items() if suffix[1:] in names.split()), None)


def names_a_format(path: str | PathLike[str]) -> bool:
    suffix = PurePath(path).suffix.lower()
    return suffix in SUFFIXES or _advice(suffix) is not None


def format_of(path: str | PathLike[str], asked: str | None = None) -> str:
    """The format that the suffix names. `asked` decides only where it names none."""
    suffix, name = PurePath(path).suffix.lower(), repr(str(path))
    if (advice := _advice(suffix)) is not None:
        raise InputError(
            f"Cannot write {name}, as exactpca makes no {suffix} files. "
            f"End the name with one of {', '.join(SUFFIXES)}.{advice}"
        )
    named = SUFFIXES.get(suffix, asked)
    if named is None:
        raise InputError(
            f"Cannot tell the format from the name {name}. "
            f"End it with one of {', '.join(SUFFIXES)}, or name the format."
        )
    if asked not in (None, named):
        raise InputError(f"The name {name} stands for {named}, but the format is to be {asked}.")
    return named


def render(
    document: Document,
    format: str,
    *,
    fragment: bool = False,
    width: int | None = None,
    ascii: bool = False,
) -> str:
    """`width` and `ascii` shape plain text; `fragment` leaves out the title and the wrapping."""
    if format == "text":
        from exactpca.render import text

        return text.render(document, width, "ascii" if ascii else None)
    if format == "latex":
        from exactpca.render import latex

        return latex.render(document, fragment=fragment)
    if format == "markdown":
        from exactpca.render import markdown

        return markdown.render(document, fragment=fragment)
    if format == "html":
        from exactpca.render import html

        return html.render(document, fragment=fragment)
    raise InputError(f"The format must be text, latex, markdown or html, not {format!r}.")


def to_bytes(document: Document, format: str, *, fragment: bool = False) -> bytes:
    if format != "pdf":
        return render(document, format, fragment=fragment).encode()
    from exactpca.render import pdf

    return pdf.compile_latex(render(document, "latex"))


def notebook(document: Document) -> dict[str, str]:
    """The MIME bundle for Jupyter. Markdown is what GitHub's notebook view also typesets."""
    from exactpca.render import markdown

    return {
        "text/plain": render(document, "text"),
        "text/markdown": markdown.render(document, figures=True),
    }
