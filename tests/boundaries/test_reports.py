"""How dependencies and schemas are rated and shown, in real repositories."""

import json

USERS = "import pad\n" + "".join(f"def use{n}(): pad.left()\n" for n in range(40))
RANGE = ("--base", "HEAD~1", "--head", "HEAD")


def test_a_major_upgrade_warns_with_both_versions_in_every_format(project):
    project.commit(
        {
            "requirements.txt": "# Pinned.\npad==1.4.0\n",
            "app.py": USERS,
            "test_app.py": "import app\ndef test(): app.use1()",
        }
    )
    project.commit({"requirements.txt": "\ufeff# Pinned.\r\npad==2.0.0\r\n"})
    report = project.check()
    [change] = report["changes"]
    assert (report["verdict"], change["reach"], change["risk"], change["line"]) == ("warn", "CRITICAL", "HIGH", 2)
    assert change["upgrade"] == {"old": "1.4.0", "new": "2.0.0", "compatible": False}
    for name in ("text", "markdown", "sarif", "gitlab", "html"):
        assert "changed from 1.4.0 to 2.0.0" in project.gate("check", *RANGE, "--format", name).out.replace("\\", "")
    assert project.gate("tests", *RANGE).out.split() == ["test_app.py"]
    project.write({"own.yaml": "thresholds: {critical: {direct: 30}}"})
    assert project.check("--policy", str(project.root / "own.yaml"))["verdict"] == "fail"


def test_hundreds_of_compatible_and_indirect_steps_stay_short(project):
    def files(direct, indirect):
        locked = {f"node_modules/d{n}": {"version": direct} for n in range(200)}
        locked |= {f"node_modules/i{n}": {"version": indirect} for n in range(500)}
        return {"package-lock.json": json.dumps({"packages": locked})}

    manifest = json.dumps({"dependencies": {f"d{n}": "^1" for n in range(200)}})
    code = 'import d from "d1"; import i from "i7";\nexport const f = () => d();\nexport const g = () => i();'
    project.commit({"package.json": manifest, "a.ts": code, **files("1.0.0", "1.0.0")})
    project.commit(files("1.1.0", "2.0.0"))
    done = project.gate("check", *RANGE)
    assert (done.code, done.out.count("\n") < 20) == (0, True), done.out
    assert "200 harmless changes, rated LOW: d1 (compatible: 1.0.0 to 1.1.0)" in done.out
    assert "499 indirect dependencies in package-lock.json" in done.out
    assert "i7  package-lock.json:1  changed from 1.0.0 to 2.0.0" in done.out


def test_impact_of_an_entity_and_openapi_in_json(project):
    document = {"openapi": "3.0.0", "x": "\U0001f6a4", "definitions": {"Tug": {"properties": {"power": {}}}}}
    project.commit(
        {
            "schema.prisma": "model Boat {\n  berth Int\n}\n",
            "a.ts": "export const f = () => db.boat.count({ where: { berth: 1 } });\nexport const g = () => f();",
            "api.json": json.dumps(document, indent="\t"),
            "data.json": json.dumps({"definitions": document["definitions"]}),
            "api.yaml": "# Generated with protoc-gen-openapi\nopenapi: 3.0.3\n",
        }
    )
    found = project.gate("impact", "Boat.berth", "--format", "json").json["dependents"]
    assert [(each["id"], each["depth"]) for each in found] == [("a.ts::f", 1), ("a.ts::g", 2)]
    project.commit({"b.ts": "export const h = (boat) => boat.length;", "schema.prisma": "model Boat {\n length Int\n}"})
    project.commit({"schema.prisma": "model Boat {\n}"})
    report = project.check()
    assert (report["suspects"], [each["id"] for each in report["changes"][0]["possible"]]) == ([], ["b.ts::h"])
    symbols = [each["id"] for each in project.gate("export").json["symbols"]]
    assert [each for each in symbols if each.startswith(("api", "data"))] == [
        "api.json",
        "api.json::Tug",
        "api.json::Tug.power",
    ]
