"""Times one job of one Python peer. The protocol is that of src/tools/driver.ts."""

import json
import resource
import sys
import time


def pymupdf():
    import pymupdf

    pymupdf.TOOLS.mupdf_display_errors(False)
    # Like Pagewise: ligatures expanded, pictures left alone.
    flags = pymupdf.TEXT_PRESERVE_WHITESPACE | pymupdf.TEXT_MEDIABOX_CLIP

    def paged(read):
        def run(path):
            with pymupdf.open(path) as document:
                return [read(page) for page in document]

        return run

    def structured(page):
        return text_of(page.get_text("dict", flags=flags))

    def tables(page):
        return "\n".join(table.to_markdown() for table in page.find_tables())

    return {
        "structured": paged(structured),
        "text": paged(lambda page: "\n".join(block[4] for block in page.get_text("blocks", flags=flags))),
        "json": paged(lambda page: len(page.get_text("json", flags=flags))),
        "chars": paged(lambda page: len(page.get_text("rawdict", flags=flags))),
        "sort": paged(lambda page: len(page.get_text("blocks", flags=flags, sort=True))),
        "tables": lambda path: "\n".join(paged(tables)(path)),
    }


def text_of(page):
    def text_of_block(block):
        return "".join("".join(span["text"] for span in line["spans"]).rstrip() + "\n" for line in block["lines"])

    return "\n".join(map(text_of_block, page["blocks"]))


def pypdfium2():
    from pypdfium2 import PdfDocument

    return {"text": lambda path: [page.get_textpage().get_text_bounded() for page in PdfDocument(path)]}


def pdfplumber():
    import pdfplumber

    def structured(path):
        with pdfplumber.open(path) as document:
            lines = (page.extract_text_lines(use_text_flow=True) for page in document.pages)
            return ["\n".join(line["text"] for line in page) for page in lines]

    return {"structured": structured}


def pdftext():
    from pdftext.extraction import dictionary_output, paginated_plain_text_output

    return {
        "structured": lambda path: [text_of(page) for page in dictionary_output(path)],
        "text": paginated_plain_text_output,
    }


def attempt(job, path):
    try:
        return job(path)
    except Exception:
        return None


def main(request_path, reply_path):
    with open(request_path, encoding="utf-8") as file:
        request = json.load(file)
    started = time.perf_counter()
    try:
        job = globals()[request["tool"]]()[request["job"]]
    except ImportError:
        return
    reply = {"loadSeconds": time.perf_counter() - started, "passSeconds": []}
    for _ in range(request["passes"]):
        started = time.perf_counter()
        reply["outputs"] = [attempt(job, item["path"]) for item in request["items"]]
        reply["passSeconds"].append(time.perf_counter() - started)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    reply["peakMegabytes"] = peak / (2**20 if sys.platform == "darwin" else 2**10)
    with open(reply_path, "w", encoding="utf-8") as file:
        json.dump(reply, file)


main(*sys.argv[1:])
