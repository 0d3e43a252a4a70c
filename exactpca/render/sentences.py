"""A sentence of a document as one line of plain text, for JSON."""

from exactpca.document.blocks import Document, Paragraph, Section, Text


def sentence(text: Text) -> str:
    if all(isinstance(part, str) for part in text):
        return "".join(map(str, text))
    from exactpca.render.text import render

    document = Document("", (Section("", (Paragraph(text),), numbered=False),))
    return render(document, width=10**6).strip()
