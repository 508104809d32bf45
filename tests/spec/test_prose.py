"""The prose, the tests, the core and the model cite the same rules."""

import ast
import re

import pytest

from docs.spec import model
from tests.support import RULE_IDS, table
from tools.project import DOCS, ROOT
from tools.spec.cases import effects, find
from tools.spec.ids import rule_ids
from tools.spec.solver import PLAYERS
from tools.spec.translate import DEFAULTS, FLAGS, make_rules


def read(*paths):
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def marked(mark):
    """The arguments of this mark, over all tests."""
    return [
        argument.value
        for path in sorted((ROOT / "tests").rglob("test_*.py"))
        for node in ast.walk(ast.parse(read(path)))
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")
        for call in node.decorator_list
        if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] == mark
        for argument in call.args
    ]


def test_every_rule_has_a_test_and_no_test_cites_an_unknown_rule():
    assert len(RULE_IDS) == 22
    assert sorted(set(marked("rule"))) == RULE_IDS


def test_every_statement_of_the_german_description_has_a_test_and_known_rules():
    rows = table("spec/sources.md", "no.")
    assert sorted(marked("source")) == [int(row[0]) for row in rows]
    assert all(set(rule_ids(row[3])) & set(RULE_IDS) for row in rows)


@pytest.mark.parametrize(
    "pattern", ["src/kofferlift/_core/*.py", "docs/spec/model.py", "docs/**/*.md"]
)
def test_every_rule_is_cited_and_no_other(pattern):
    assert (
        rule_ids(read(*(p for p in ROOT.glob(pattern) if "node_modules" not in p.parts)))
        == RULE_IDS
    )


def test_every_rule_says_where_it_comes_from():
    sections = read(DOCS / "spec" / "rules.md").split("\n### ")[1:]
    origin = re.compile(r"^- \*\*(Description|Other descriptions|Ruling):\*\* \S", re.MULTILINE)
    assert [section.split(":")[0] for section in sections if not origin.search(section)] == []


@pytest.mark.parametrize("option", DEFAULTS)
def test_the_prose_has_every_option(option):
    listed = [row[0] for row in table("spec/options.md", "option")]
    assert option in listed, f"add a row for {option} to the table in docs/spec/options.md"


@pytest.mark.parametrize("flag", FLAGS)
def test_every_flag_makes_a_difference_in_the_model(flag):
    found = any(find(case, players) for players in PLAYERS for case in effects(flag))
    assert found, f"no clause of docs/spec/model.py depends on {flag}: add its rule there"


def test_an_option_that_the_model_lacks_says_where_to_go(monkeypatch):
    monkeypatch.setitem(DEFAULTS, "brand_new", False)
    with pytest.raises(LookupError, match=r"add brand_new to Rules.* in docs/spec/model\.py"):
        make_rules()


def test_the_table_of_valid_states_has_the_conditions_of_the_model():
    listed = [f"{rule} {key}" for key, rule, *_ in table("spec/valid-states.md", "key")]
    start = model.start(make_rules(2), 0)
    assert listed == [*model.conditions(start._replace(floors=())), *model.conditions(start)]
