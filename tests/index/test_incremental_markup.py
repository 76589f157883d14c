"""Each way in which a component or a template leans on another file, edited back and forth, against a rebuild."""

import pytest

from gate.git import Repo
from gate.index.reader import SourceReader
from gate.index.store import Index
from tests.index.test_incremental import empty_database, rows, snapshot_of
from tests.support import Project

ANGULAR = (
    'import { Component } from "@angular/core"; import { L } from "./l";\n@Component({ %s }) export class C { l: L }'
)
VIEW = 'from django.shortcuts import render\nfrom m import A, B\ndef v(r): render(r, "%s", {"x": %s()})'
# The first text of each file is in the base. Each further one, or None for no file, is tried by itself.
REPOSITORIES = {
    "components": {
        "Row.vue": ['<script setup>defineProps(["a"])</script>', '<script setup>defineProps(["b"])</script>', None],
        "Page.svelte": ['<script>import Row from "./Row.vue"</script><Row a="1" />'],
        "l.ts": ["export class L { go() {} }", "export class L {}"],
        "c.ts": [ANGULAR % 'selector: "x-c", templateUrl: "./c.html"', ANGULAR % 'templateUrl: "d.html"'],
        "c.html": ['<x-c (click)="l.go()" [l]="l" />', '<p (click)="l" />', "<p>plain</p>"],
    },
    "razor": {
        "W/W.csproj": ["<Project />", "<Project><RootNamespace>X</RootNamespace></Project>"],
        "W/_Imports.razor": ["@using W.P", "@namespace Y\n@using W.P", None],
        "W/P/Row.razor": ["@code { public int A; }", "@namespace Z\n@code { public int A; }"],
        "W/P/Row.razor.cs": ["namespace W.P; partial class Row { public int B; int F() => A; }", None],
        "W/Home.razor": ['<Row A="1" B="2" />'],
    },
    "templates": {
        "m.py": ["class A:\n  def go(self): ...\nclass B:\n  def go(self): ..."],
        "v.py": [VIEW % ("page.html", "A"), VIEW % ("page.html", "B"), VIEW % ("other.html", "A")],
        "f.py": ["from django import template\nr = template.Library()\n@r.filter\ndef money(v): ...", None],
        "templates/page.html": ['{% include "row.html" %}', '{% include "row.html" only %}', None],
        "templates/row.html": ["{{ x.go|money }}", None],
        "app/templates/page.html": [None, "{{ x.go }}"],
    },
}  # fmt: skip


@pytest.mark.parametrize("name", REPOSITORIES)
def test_each_edit_changes_the_edges_as_a_rebuild_does(tmp_path, name):
    root, versions = Project.create(tmp_path).root, REPOSITORIES[name]
    base = {path: texts[0] for path, texts in versions.items()}

    def snapshot(files):
        return snapshot_of(root, {path: text for path, text in files.items() if text is not None})

    with empty_database() as database, empty_database() as never_written, SourceReader(Repo.open(root)) as reader:
        index = Index(database, reader)
        at_base = rows(index.at(snapshot(base)))
        for path, text in [(path, text) for path, texts in versions.items() for text in texts[1:]]:
            head = snapshot(base | {path: text})
            with index.preview(head) as updated, Index(never_written, reader).preview(head) as rebuilt:
                found = rows(updated)
                assert found == rows(rebuilt), (path, text)
                assert found["edge"] != at_base["edge"], (path, text)
