"""Languages: the two that are built in, and the `Language` class for a user's own."""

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

PLACEHOLDERS = {
    key: tuple(dict.fromkeys(re.findall(r"{(\w+)}", text))) for key, text in ENGLISH.items()
}
"""The placeholders of each phrase. The English template defines them for every language."""

# This matches a tag as in HTTP and HTML, or a POSIX locale with its encoding and modifier.
_TAG = re.compile(
    r"(?P<tag>(?P<main>[a-z]{1,8})([-_][a-z0-9]{1,8}){0,8})([.@][\w@-]{1,30})?",
    re.ASCII | re.IGNORECASE,
)


def _as_tag(value: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(value, "tag", "a str")
    if not _TAG.fullmatch(value):
        reason = f"expected a language tag such as 'fr' or 'pt-BR', not {quote(value)}"
        raise fault(KofferliftError, "tag", reason)
    return value


def _as_phrases(value: Mapping[str, object]) -> Mapping[str, Phrase]:
    """Check a user's phrases, and return a read-only copy.

    The values are typed as `object`, because mypy infers that for a dict which mixes templates
    and functions.
    """
    if not isinstance(value, Mapping):
        raise wrong_type(value, "phrases", "a mapping from keys to phrases")
    given: dict[str, Any] = dict(value)
    for key, phrase in given.items():
        name = f"phrases[{as_choice(key, 'phrases', ENGLISH)!r}]"
        if isinstance(phrase, str):
            _check_template(phrase, PLACEHOLDERS[key], name)
        elif callable(phrase):
            _check_function(phrase, PLACEHOLDERS[key], name)
        else:
            raise wrong_type(phrase, name, "a str or a function")
    return MappingProxyType(given)


def _check_template(template: str, placeholders: tuple[str, ...], name: str) -> None:
    """Allow only plain placeholders, because `format` would also run `{player.__class__}`."""
    try:
        parts = list(Formatter().parse(template))
    except ValueError:
        reason = "has an unmatched brace; to show a brace in the text, write {{ or }}"
        raise fault(KofferliftError, name, reason) from None
    for _, placeholder, spec, conversion in parts:
        if spec or conversion:
            reason = f"the placeholder {quote(placeholder)} must be a plain name, without : or !"
            raise fault(KofferliftError, name, reason)
        if placeholder is not None and placeholder not in placeholders:
            known = _listed(placeholders)
            reason = f"the placeholder {quote(placeholder)} is unknown; this phrase has {known}"
            raise fault(KofferliftError, name, reason)


def _check_function(function: Callable[..., str], placeholders: tuple[str, ...], name: str) -> None:
    try:
        inspect.signature(function).bind(**dict.fromkeys(placeholders))
    except ValueError:  # Some functions written in C do not tell what they take.
        return
    except TypeError as error:
        reason = f"the function is called with {_listed(placeholders)}, by keyword: {error}"
        raise fault(KofferliftError, name, reason) from None


def _listed(placeholders: tuple[str, ...]) -> str:
    return listing(map(repr, placeholders), "and") if placeholders else "no placeholders"


@final
@public("kofferlift.frontend")
@attrs.frozen(repr=False, getstate_setstate=False)
class Language(Value):
    """A translation of your own, or your rewording of English or German.

    Pass it as `lang=` to any function that produces or reads text. You need not translate every
    phrase. A missing phrase comes from English, or from German if the attribute `tag` names a form
    of German, such as `"de-AT"`.

    Attributes:
        tag: The language's tag, such as `"fr"` or `"de-AT"`.
        phrases: Your phrases, under the keys that `phrases()` lists. A phrase is a template or a
            function. A template may use any of the placeholders of the English phrase. A function
            receives all of those placeholders as keyword arguments: numbers as `int`, and the
            rest as `str`. It returns a `str`, or a lazy string such as Django's `gettext_lazy`.

    Raises:
        KofferliftError: A key or a placeholder is unknown, or a placeholder is not a plain name.

    Examples:
        >>> french = Language("fr", {"seat.blue": "Bleu", "state.roll": "{player} lance le dé."})
        >>> describe(new_game(), lang=french)
        'Bleu lance le dé.'
    """

    tag: str = attrs.field(converter=_as_tag)
    phrases: Mapping[str, Phrase] = attrs.field(converter=_as_phrases, hash=False)

    @property
    def missing(self) -> tuple[str, ...]:
        """The keys that this language does not translate, in the order of `phrases()`."""
        return tuple(key for key in ENGLISH if key not in self.phrases)

    def __repr__(self) -> str:
        return f"<Language {self.tag}: {len(self.phrases)} of {len(ENGLISH)} phrases>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Language, (self.tag, dict(self.phrases))


def look_up(lang: str | Language) -> tuple[str, Mapping[str, Phrase], Mapping[str, str]]:
    """Return a tag that is safe in markup, the user's phrases, and the built-in ones."""
    if isinstance(lang, Language):
        parts = _TAG.fullmatch(lang.tag)
        assert parts
        built_in = LANGUAGES.get(parts["main"].lower(), ENGLISH)
        return parts["tag"].replace("_", "-"), lang.phrases, built_in
    if not isinstance(lang, str):
        raise wrong_type(lang, "lang", "a str or a Language")
    if lang in LANGUAGES:  # Every sentence comes through here, so spare it the pattern.
        return lang, {}, LANGUAGES[lang]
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
    """Return every phrase of a language, as a new dict from keys to phrases.

    Use it to see what there is to translate. Later releases will not remove a key or change its
    placeholders. They may add keys, and change the wording.

    Examples:
        >>> phrases("de")["state.roll"]
        '{player} muss würfeln.'
    """
    _, custom, built_in = look_up(lang)
    return {**built_in, **custom}
