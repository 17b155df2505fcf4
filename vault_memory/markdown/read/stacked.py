"""A term that no separator parts from its meaning: in an outline, a callout, a bold line, brackets."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from vault_memory.language.vocabulary import asks, gives_names, is_label, says
from vault_memory.markdown.read.kinds import title_kind
from vault_memory.markdown.syntax.inline import escape
from vault_memory.markdown.syntax.pairs import CALLOUT, Pair, is_shorthand, split_pair

_HEADING_MARKS = re.compile(r"#{1,6} +")
_SENTENCE = re.compile(r"[.:!?。：]$")
_TASK_OR_MACRO = re.compile(r"\[.\]|(?:TODO|DOING|DONE|LATER|NOW) |#\+|\{\{|https?:")
_TRAILING_TAGS = re.compile(r"(?: #[^\W\d][\w/-]*)+$")
_PROPERTY = re.compile(r"[\w-]+:: ")
_SPELLED_OUT = re.compile(r"([^()]{2,80}) \(([^()]{2,80})\)\.?")
_DEFINING_CALLOUTS = ("def", "definition", "term", "glossary", "acronym")
_ADVISING_CALLOUTS = ("tip", "hint", "warning", "caution", "danger", "important", "todo", "question", "faq", "bug")
_MANY_CALLOUTS = 3  # a glossary of tables often has one or two, for its conventions
_LONGEST_TERM = 6  # words, less those in brackets


def with_stacked_terms(found: list[Pair], *, in_callouts: bool) -> list[Pair]:
    """The pairs, where each such term has become a key. With `in_callouts`, any callout's title may be one."""
    keyed = [_from_callout(pair, in_callouts) if CALLOUT.match(pair.markdown) else from_outline(pair) for pair in found]
    keyed = list(map(_from_brackets, keyed))
    for at, (pair, following) in enumerate(pairwise(keyed)):
        if following.line == pair.end + 2 and _is_defined_by(pair, following):
            key, value = pair.key or pair.markdown, following.markdown.removeprefix(": ")
            keyed[at] = replace(pair, key=key, value=value, marked=True, end=following.end, form="prose")
    return keyed


def _from_brackets(pair: Pair) -> Pair:
    """`PSR (pier safety review)` or its reverse, keyed by the shorthand. Any other pair stays as it is."""
    found = None if pair.children or (pair.key and pair.value) else _SPELLED_OUT.fullmatch(pair.text)
    if not found:
        return pair
    short, long = sorted(found.groups(), key=len)
    initials = iter(word[0].upper() for word in re.findall(r"\w+", long))
    if is_shorthand(short) and all(letter in initials for letter in short if letter.isupper()):
        return replace(pair, key=escape(short), value=escape(long), marked=True, form="prose")
    return pair


def defines_in_callouts(found: list[Pair]) -> bool:
    """Whether a file's pairs have so many titled callouts of one sort that these are its way to define terms."""
    marks = (CALLOUT.match(pair.lines[0]) for pair in found if pair.lines)
    sorts = Counter(mark[1].lower() for mark in marks if mark and mark.string[mark.end() :].strip())
    return max(sorts.values(), default=0) >= _MANY_CALLOUTS


def _from_callout(pair: Pair, in_callouts: bool) -> Pair:
    """`> [!info] PSR` over its text, keyed by its title. Any other callout is just text."""
    mark = CALLOUT.match(pair.lines[0])
    sort, title = (mark[1].lower(), pair.lines[0][mark.end() :].strip()) if mark else ("", "")
    key, value, _ = split_pair(title)
    titled = replace(pair, key=key or title, value=" ".join([value if key else "", *pair.lines[1:]]).strip())
    defines = sort in _DEFINING_CALLOUTS or (
        sort not in _ADVISING_CALLOUTS and (in_callouts or is_shorthand(titled.label))
    )
    if defines and _may_be_a_term(titled.label) and not is_label(titled.label):
        return replace(titled, marked=True)
    return replace(pair, key="", value=pair.markdown, marked=False)


def from_outline(pair: Pair) -> Pair:
    """A bullet keyed by its first line, if that is a term over its meaning. Any other pair stays as it is."""
    if pair.form != "bullet":
        return pair
    first, *further = pair.lines
    rest = [line for line in further if not _PROPERTY.match(line)]
    marks = _HEADING_MARKS.match(first)
    title = _TRAILING_TAGS.sub("", first[marks.end() :] if marks else first)
    key, value, marked = split_pair(title)
    if key and value:
        return replace(pair, key=key, value=" ".join([value, *rest]), marked=True) if marks else pair
    titled = replace(pair, key=key or title, value=" ".join(rest), marked=marked or bool(marks))
    titled.children = [*_properties(pair), *pair.children]
    if (titled.marked or _may_be_a_term(titled.label)) and _is_over_its_meaning(titled):
        return titled
    return replace(pair, key="", marked=False) if marks else pair


def _properties(pair: Pair) -> list[Pair]:
    """A bullet's `alias:: x` lines that label a field, as fields under it."""
    lines = [line for line in pair.lines[1:] if _PROPERTY.match(line)]
    fields = [Pair(*split_pair(line), "prose", pair.line, pair.line, line, lines=[line]) for line in lines]
    return [field for field in fields if is_label(field.label)]


def _is_over_its_meaning(titled: Pair) -> bool:
    """Whether its further lines or bullets define it. A line in lower case may only continue a wrapped sentence."""
    if not titled.value:
        return _has_a_meaning_under_it(titled)
    return titled.marked or is_shorthand(titled.label) or not titled.value[0].islower()


def _has_a_meaning_under_it(pair: Pair) -> bool:
    """Whether the first bullet under it describes it, and is no entry or group of its own."""
    children = nested(pair.children)
    if not children or (is_shorthand(children[0].label) and children[0].value):
        return False
    first = children[0]
    title = first.lines[0]
    is_over_more = bool(first.children or first.lines[1:]) and _may_be_a_term(title)
    if first.marked or is_over_more or _HEADING_MARKS.match(title):
        return says(first.label, "meaning") or gives_names(first.label)
    return len(children) == 1 or not all(child.key and not is_label(child.label) for child in children)


def nested(children: list[Pair]) -> list[Pair]:
    """The topmost of a bullet's children, each with the deeper ones as its own."""
    found: list[Pair] = []
    for child in children:
        if found and found[-1].form == "bullet" and child.indent > found[-1].indent + 1:
            found[-1].children.append(child)
            found[-1].end = child.end
        else:
            found.append(replace(child, children=[]))
    return found


def _may_be_a_term(text: str) -> bool:
    if _SENTENCE.search(text) or _TASK_OR_MACRO.match(text) or title_kind(text) == "term" or asks(text):
        return False
    return 0 < len(text.partition("(")[0].split()) <= _LONGEST_TERM


def _is_defined_by(pair: Pair, following: Pair) -> bool:
    """Whether a lone term has its meaning in the next paragraph: a bold one, or that of a definition list."""
    if not {pair.form, following.form} <= {"paragraph", "prose"} or following.marked or is_shorthand(following.label):
        return False
    if following.markdown.startswith(": "):
        return not pair.key or not pair.value
    is_alone = pair.marked and not pair.value and not pair.has_colon
    return is_alone and not pair.key.startswith("[") and _may_be_a_term(pair.label)
