"""A browser page, with ways to read and click what is drawn on its canvas."""

import json
import re

CY = "document.querySelector('.surface')._cyreg.cy"


def data_in(html):
    return json.loads(re.search(r'<script id="data" type="application/json">(.*?)</script>', html)[1])


class Tab:
    def __init__(self, page, folder):
        self.page, self._file = page, folder / "report.html"
        self.origin = self._file.as_uri()
        self.errors, self.requests = [], []
        page.on("console", lambda message: self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("request", lambda request: self.requests.append(request.url))
        self.panel = page.get_by_role("complementary")

    def open(self, html):
        self._file.write_text(html, encoding="utf-8")
        self.page.goto(self.origin)
        return self.page

    def visit(self, url):
        self.origin = url
        self.page.goto(url)
        return self.page

    def table(self, name):
        return self.page.get_by_role("table", name=name, exact=True)

    def listed(self, name="Dependents"):
        return set(self.table(name).locator("tbody button").all_inner_texts())

    def drawn(self, selector="node"):
        """The labels of the nodes that a Cytoscape selector matches."""
        return set(self.page.evaluate(f"selector => {CY}.$(selector).map(node => node.data('label'))", selector))

    def edges(self, selector="edge"):
        ends = "edge => [edge.source().data('label'), edge.target().data('label')]"
        return set(map(tuple, self.page.evaluate(f"selector => {CY}.$(selector).map({ends})", selector)))

    def click_node(self, label):
        find = f"label => {CY}.nodes().filter(node => node.data('label') === label)[0].renderedPosition()"
        self.page.wait_for_selector(".surface canvas")
        self.page.locator(".surface").click(position=self.page.evaluate(find, label))

    def letter_size(self):
        """Of the drawing's labels, in pixels on the screen."""
        return self.page.evaluate(f"{CY}.nodes()[0].numericStyle('font-size') * {CY}.zoom()")

    def label_boxes(self):
        """(left, top, right, bottom) of each label that shows, without its outline."""
        box = "node => node.boundingBox({includeNodes: false, includeOverlays: false, includeUnderlays: false})"
        boxes = self.page.evaluate(f"{CY}.nodes().not('.unlabelled').map({box})")
        return [(box["x1"] + 5, box["y1"] + 5, box["x2"] - 5, box["y2"] - 5) for box in boxes]
