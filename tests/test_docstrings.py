"""Every public name has a docstring that names its arguments, and an example that runs."""

import doctest
import inspect
import re

import pytest

import bricabrac
from bricabrac import gymnasium, lab, openspiel, pettingzoo
from tests.support.games import SHORT

MODULES = {each.__name__: each for each in (bricabrac, lab, gymnasium, pettingzoo, openspiel)}
EXPORTS = {
    f"{name}.{export}": getattr(module, export)
    for name, module in MODULES.items()
    for export in (["State"] if module is openspiel else module.__all__)
}
# Users call these constructors. Objects of the other classes come from a function.
CONSTRUCTED = [getattr(gymnasium, name) for name in gymnasium.__all__]
LINK_TO_PASTE = "http://host:8000/t/..."


def members_of(cls):
    """The public methods and properties, without those inherited from other libraries."""
    ours = [base for base in reversed(cls.__mro__) if base.__module__.startswith("bricabrac")]
    return {
        name: member
        for base in ours
        for name, member in vars(base).items()
        if not name.startswith("_") and (inspect.isfunction(member) or isinstance(member, property))
    }


MEMBERS = {
    f"{name}.{key}": member
    for name, export in EXPORTS.items()
    if inspect.isclass(export)
    for key, member in members_of(export).items()
}
PUBLIC = MODULES | EXPORTS | MEMBERS


def docstring_of(name):
    """Unlike `inspect.getdoc`, this does not fall back on a base class's docstring."""
    return inspect.cleandoc(PUBLIC[name].__doc__ or "")


def example_of(name):
    return "".join(each.source for each in doctest.DocTestParser().get_examples(docstring_of(name)))


def parameters_of(name):
    if not (inspect.isfunction(PUBLIC[name]) or PUBLIC[name] in CONSTRUCTED):
        return []
    return [each for each in inspect.signature(PUBLIC[name]).parameters if each != "self"]


def listed_under(heading, name):
    section = re.search(rf"^{heading}:\n((?: .*\n?)+)", docstring_of(name), re.M)
    return re.findall(r"^ {4}(\w+): ", section[1], re.M) if section else []


def test_every_public_name_has_a_docstring():
    assert {"bricabrac.Game.play", "bricabrac.gymnasium.LearnerVectorEnv.step"} <= PUBLIC.keys()
    assert not [name for name in PUBLIC if not docstring_of(name)]


def test_every_function_and_class_has_an_example():
    assert not [name for name in EXPORTS if not example_of(name)]


def test_a_method_with_arguments_is_called_in_an_example():
    def is_shown(name):
        """The example may be the method's own, or that of its class."""
        cls, _, method = name.rpartition(".")
        return f".{method}(" in example_of(name) + example_of(cls)

    assert not [name for name in MEMBERS if parameters_of(name) and not is_shown(name)]


def test_a_docstring_lists_exactly_the_parameters():
    listed = {name: listed_under("Args", name) for name in PUBLIC}
    assert listed == {name: parameters_of(name) for name in PUBLIC}
    assert listed_under("Attributes", "bricabrac.Candidate") == [
        *inspect.signature(bricabrac.Candidate).parameters
    ]


@pytest.mark.parametrize("name", [name for name in PUBLIC if example_of(name)])
def test_the_example_runs_as_it_is_pasted(name, request, tmp_path, monkeypatch):
    text = docstring_of(name)
    if LINK_TO_PASTE in text:
        server = request.getfixturevalue("server")
        me = server.open("klunker", ["human", "easy", "easy"], edition=SHORT["klunker"])
        text = text.replace(LINK_TO_PASTE, f"{server.url}/t/{me.table}#seat={me.token}")
    monkeypatch.chdir(tmp_path)
    assert "+SKIP" not in text
    example, report = doctest.DocTestParser().get_doctest(text, {}, name, None, 0), []
    outcome = doctest.DocTestRunner(verbose=False).run(example, out=report.append)
    assert not outcome.failed, "".join(report)
