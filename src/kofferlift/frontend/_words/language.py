"""Our two languages, and those of users."""

import inspect
import re
from collections.abc import Callable, Mapping
from string import Formatter
from types import MappingProxyType
from typing import Any, TypeAlias, final, overload

import attrs

from kofferlift import KofferliftError
from kofferlift._support.checks import as_choice, wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.text import listing, quote
from kofferlift._support.value import Value, public
from kofferlift.frontend._words.english import ENGLISH
from kofferlift.frontend._words.german import GERMAN

Phrase: TypeAlias = str | Callable[..., str]

LANGUAGES = {"en": ENGLISH, "de": GERMAN}

BLANKS = {key: tuple(dict.fromkeys(re.findall(r"{(\w+)}", text))) for key, text in ENGLISH.items()}
"""What each phrase is given. The English template defines that."""

# A tag as in HTTP and HTML, or the name of a POSIX locale with its encoding and modifier.
_TAG = re.compile(
    r"(?P<tag>(?P<main>[a-z]{1,8})([-_][a-z0-9]{1,8}){0,8})([.@][\w@-]{1,30})?",
    re.ASCII | re.IGNORECASE,
)


def _tag(value: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(value, "tag", "a str")
    if not _TAG.fullmatch(value):
        reason = f"expected a language tag such as 'fr' or 'pt-BR', not {quote(value)}"
        raise fault(KofferliftError, "tag", reason)
    return value


def _phrases(value: Mapping[str, object]) -> Mapping[str, Phrase]:
    """mypy takes a dict of templates and functions to hold `object`, so that is what we ask for."""
    if not isinstance(value, Mapping):
        raise wrong_type(value, "phrases", "a mapping from keys to phrases")
    given: dict[str, Any] = dict(value)
    for key, phrase in given.items():
        name = f"phrases[{as_choice(key, 'phrases', ENGLISH)!r}]"
        if isinstance(phrase, str):
            _check_template(phrase, BLANKS[key], name)
        elif callable(phrase):
            _check_function(phrase, BLANKS[key], name)
        else:
            raise wrong_type(phrase, name, "a str or a function")
    return MappingProxyType(given)


def _check_template(template: str, blanks: tuple[str, ...], name: str) -> None:
    """Only plain names, since `{player.__class__}` or `{level:999999999}` would be run."""
    try:
        parts = list(Formatter().parse(template))
    except ValueError:
        reason = "has a brace without its partner; write {{ or }} for a brace itself"
        raise fault(KofferliftError, name, reason) from None
    for _, blank, spec, conversion in parts:
        if spec or conversion:
            reason = f"the blank {quote(blank)} must be a plain name, with no ':' or '!'"
            raise fault(KofferliftError, name, reason)
        if blank is not None and blank not in blanks:
            reason = f"the blank {quote(blank)} is unknown; this phrase has {_listed(blanks)}"
            raise fault(KofferliftError, name, reason)


def _check_function(function: Callable[..., str], blanks: tuple[str, ...], name: str) -> None:
    try:
        inspect.signature(function).bind(**dict.fromkeys(blanks))
    except ValueError:  # Some functions written in C do not tell what they take.
        return
    except TypeError as error:
        reason = f"the function is called with {_listed(blanks)}, by keyword: {error}"
        raise fault(KofferliftError, name, reason) from None


def _listed(blanks: tuple[str, ...]) -> str:
    return listing(map(repr, blanks), "and") if blanks else "no blanks"


@final
@public("kofferlift.frontend")
@attrs.frozen(repr=False, getstate_setstate=False)
class Language(Value):
    """Your own language, or your rewording of one of ours. Every `lang=` takes it.

    A phrase that it lacks comes from our language for that tag, or else from English.

    Attributes:
        tag: The language's tag, such as `"fr"` or `"de-AT"`.
        phrases: Phrases by the keys of `phrases()`. Each is a template with some or all of the
            English one's blanks, or a function that takes them all by keyword: numbers as `int`,
            the rest as text.

    Raises:
        KofferliftError: A key or a blank is unknown, or a blank is more than a plain name.

    Examples:
        >>> french = Language("fr", {"seat.blue": "Bleu", "state.roll": "{player} lance le dé."})
        >>> describe(new_game(), lang=french)
        'Bleu lance le dé.'
    """

    tag: str = attrs.field(converter=_tag)
    phrases: Mapping[str, Phrase] = attrs.field(converter=_phrases, hash=False)

    @property
    def missing(self) -> tuple[str, ...]:
        """The keys that it has no phrase of its own for, in the order of `phrases()`."""
        return tuple(key for key in ENGLISH if key not in self.phrases)

    def __repr__(self) -> str:
        return f"<Language {self.tag}: {len(self.phrases)} of {len(ENGLISH)} phrases>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Language, (self.tag, dict(self.phrases))


def look_up(lang: str | Language) -> tuple[str, Mapping[str, Phrase], Mapping[str, str]]:
    """A tag fit for markup, the user's phrases, and ours for the rest."""
    if isinstance(lang, Language):
        parts = _TAG.fullmatch(lang.tag)
        assert parts
        ours = LANGUAGES.get(parts["main"].lower(), ENGLISH)
        return parts["tag"].replace("_", "-"), lang.phrases, ours
    if not isinstance(lang, str):
        raise wrong_type(lang, "lang", "a str or a Language")
    tag = parts["main"].lower() if (parts := _TAG.fullmatch(lang)) else lang
    if tag not in LANGUAGES:
        known = listing(map(repr, LANGUAGES))
        reason = f"must be {known}, not {quote(lang)}; for another language, pass a Language"
        raise fault(KofferliftError, "lang", reason)
    return tag, {}, LANGUAGES[tag]


@overload
def phrases(lang: str = "en") -> dict[str, str]: ...
@overload
def phrases(lang: Language) -> dict[str, Phrase]: ...
def phrases(lang: str | Language = "en") -> dict[str, str] | dict[str, Phrase]:
    """A new dict of every phrase, by key: what there is to translate.

    A released key is never removed, and keeps its blanks. Its wording may change.

    Examples:
        >>> phrases("de")["state.roll"]
        '{player} muss würfeln.'
    """
    _, theirs, ours = look_up(lang)
    return {**ours, **theirs}
