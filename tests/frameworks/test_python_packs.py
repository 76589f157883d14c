"""What the cases cannot say of Python's packs: messages, test selection and `doctor`."""

from tests.resolve.world import World

CLOCK = """import pytest

@pytest.fixture(autouse=True)
def frozen():
    return 1
"""
TABLES = """from flask_sqlalchemy import SQLAlchemy
db = SQLAlchemy()

class Member(db.Model):
    loans = db.relationship("Loan", backref="member")

class Loan(db.Model): ...
"""


def test_plugins_backrefs_and_doctor(project):
    project.commit(
        {
            "conftest.py": 'pytest_plugins = "support.all"\n',
            "support/__init__.py": "",
            "support/all.py": 'pytest_plugins = ("support.clock", "pytester")\n',
            "support/clock.py": CLOCK,
            "tests/test_today.py": "def test_today(): ...\n",
            "tables.py": TABLES,
            "desk.py": "from tables import Loan\ndef who():\n    return Loan.query.one().member\n",
            "torn.py": "def (:\n",
        }
    )
    project.commit({"support/clock.py": CLOCK.replace("1", "2"), "tables.py": TABLES.replace('"member"', '"holder"')})

    assert project.gate("tests", "--base", "HEAD~").out.split() == ["tests/test_today.py"]
    (site,) = project.check()["broken"]
    assert site["message"].startswith("`Member.loans` no longer gives `Loan` the member `member`;")
    said = project.gate("doctor").out
    assert "Flask-SQLAlchemy" in said and "torn.py" in said and "Django" not in said


def test_what_relationships_and_rows_hold():
    source = """from sqlalchemy.orm import Session, WriteOnlyMapped, declarative_base, relationship
Base = declarative_base()
class Post(Base): ...
class Author(Base):
    joined = relationship("Post", lazy="joined")
    eager = relationship("Post", lazy=False)
    queried = relationship("Post", backref="author", lazy="dynamic")
    written: WriteOnlyMapped[Post] = relationship()
def use(author: Author, session: Session):
    author.«joined», author.«eager», author.«queried», session.scalars(author.written.select()).«one»()
    session.query(Post, Author).«one»()
"""
    assert World({"a.py": source}).values() == [
        *["Post | list[Post]"] * 2,
        "Query[Post, Post]",
        "Post",
        "(Post, Author)",
    ]
