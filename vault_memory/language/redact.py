"""Take secrets out of text: keys and tokens by their form, the rest by their setting or randomness."""

import re
from itertools import pairwise

from vault_memory.language.tokens import KEY_BLOCK, MAX_RUN, REDACTED, RUN, blank, is_vendors
from vault_memory.language.words import listed

_MAX_PROSE_WORDS = 3  # "the passphrase is not working" stays; longer, it may be the phrase itself
_MIN_RANDOM = 20
# Random base 62 changes between capitals, small letters and digits at 62% of its characters, and camelCase at about
# 30%; not counting a capital that opens a word, at 44% and about 15%.
_MIN_CHANGES = 0.27

_VALUE = r"""(?P<secret>"[^"\n]++"|'[^'\n]++'|`[^`\n]++`|“[^“”\n]++”|\S++)"""
_PASSWORD = r"(?:pass(?:word|wd|phrase|code|wort)|(?<![a-z])pwd?|(?<=_)pass)"
_TOKEN = r"(?:secret|token|seed|credentials?|(?<![a-z])(?:key|auth)|(?:api|access|secret|private|account)key)"
_OWNER = r"(?: (?:for|to|of|on)(?: (?!(?:and|but|so) )[^\s:=]{1,60}+){1,8}?)?"
_IS = r"""(?:["'`*]{0,2}[ \t]{0,9}(?::=|=>|[:=])\*{0,2}|(?:['’]s| is| was| to)(?: now| still| just)?:?(?=\s))\s{0,9}+"""

# Whatever stands in these places is a secret.
_PLACES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"://[^\s:/@]{0,200}+:(?!\d{1,5}/)(?P<secret>\S{1,300})@(?=[\w\[])",
        r"://(?P<secret>[\w-]{20,200}+)@",
        r"\bauthorization[\"']?: ?[\"']?(?:bearer|basic|token) (?P<secret>[\w+/=.~-]++)",
        r"\b(?:set-)?cookie: ?(?P<secret>[\w.-]++=[^\n\"']++)",
        r"\bcurl\b[^\n]{0,300}? (?:-u|--user)[ =]?[\"']?[^\s:]{1,100}+:(?P<secret>[^\s\"']++)",
        rf"\b(?:mysql\w{{0,9}}\b[^\n]{{0,200}}? (?-i:-p)|sshpass -p ?){_VALUE}",
        rf"--pass(?:word)?[ =](?!-){_VALUE}",
        rf"\b(?:pin(?! \d{{3}}\b)|cv[vc]|door code)(?: code| number)?(?:{_OWNER} is| ?[:=])? ?"
        r"(?P<secret>\d{3,8})(?![\w-]|\.\d)",
        r"(?<!\d)\d{8,10}:(?P<secret>[\w-]{35,}+)",  # a Telegram bot
    )
]
_AFTER_PASSWORD = re.compile(rf"{_PASSWORD}{_OWNER}{_IS}{_VALUE}", re.IGNORECASE)
_AFTER_PHRASE = re.compile(rf"(?:pass ?|seed |recovery )phrase{_IS}(?P<secret>(?:[^\n.]|\.(?=\S))++)", re.IGNORECASE)
_SETTING = re.compile(
    rf"""(?:secret|_token|(?:api|secret|access|private)[_-]?key)["']?(?: ?= ?|(?<=["']): ?){_VALUE}""", re.IGNORECASE
)
_BESIDE_PASSWORD = re.compile(rf"pass(?:word|code) (?=[^\s\d]{{0,40}}+\d)(?=\S{{6}}){_VALUE}", re.IGNORECASE)
_AFTER_TOKEN = re.compile(
    rf"""(?:{_TOKEN}(?:{_OWNER}{_IS}| )|bearer |[?&]sig=)["'`]?"""
    rf"(?=(?P<secret>[\w+/=.~%!@#$^*-]{{8,{MAX_RUN}}}+))",  # looked at, not consumed: it may be the next keyword
    re.IGNORECASE,
)
_WORDS_AFTER_PASSWORD = re.compile(rf"(?i:{_PASSWORD}{_OWNER}) is (?P<secret>[a-z]++(?: [a-z]++){{2,7}})(?:[.,;\n]|$)")
# In a text about passwords, a word with capitals, small letters and digits is one, wherever it stands.
_ABOUT_PASSWORDS = re.compile(rf"{_PASSWORD}|\blog-?in(?: is|:)|\bcred(?:ential)?s\b", re.IGNORECASE)
_STRONG = re.compile(
    r"""(?<![^\s|"'`(])(?!(?i:argon2|1password|oauth2|webauthn))(?=[^\s|]{0,63}[A-Z])(?=[^\s|]{0,63}[a-z])"""
    r"""(?=[^\s|]{0,63}\d)(?P<secret>[\w#$%&*+!?@^~]{8,64}+)(?=[.,;:)]?(?:[\s|"'`]|$))"""
)
_CARD = re.compile(r"(?<![\w-])(?P<secret>[2-6]\d{3}(?:[ -]?\d){11,12})(?![\w-])")
# What people say of a password, as in "the password is wrong".
_PROSE = re.compile(
    r"(?:a|an|the|my|your|our|their|this|that|it|in|on|at|to|for|from|not|no|now|too|so|very|still|also|being|be|only"
    r"|just|always|never|what|same|wrong|incorrect|correct|right|invalid|valid|empty|blank|missing|weak|strong|long"
    r"|short|fine|ok|reset|set|sent|shown|hidden|visible|optional|different|something|log|sign|access|use|none|null"
    r"|true|false|str|string|required|needed|stored|saved|hashed|encrypted|expired|changed|rejected|accepted|ignored"
    r"|logged|leaked|exposed|passed|used|checked|failing|working|getting|actually|already|really|probably|(?:~|/home|/Users)/\S++)"
    r"[.,;:!?)]*",
    re.IGNORECASE,
)
_REFERENCE = re.compile(rf"[\"']?(?:{re.escape(REDACTED)}|\$\{{|\$[A-Z_]++(?!\w)|os\.environ|process\.env)")


def redact(text: str) -> str:
    """Replace each secret, whole, with `[redacted]`. Prose, paths, git hashes and UUIDs stay."""
    text = KEY_BLOCK.sub(REDACTED, text)
    found = [match for place in (*_PLACES, _BESIDE_PASSWORD) for match in place.finditer(text)]
    for setting in (_AFTER_PASSWORD, _AFTER_PHRASE, _SETTING):
        found += filter(_is_password, setting.finditer(text))
    found += [match for match in _AFTER_TOKEN.finditer(text) if _is_token(match["secret"])]
    found += [m for m in _WORDS_AFTER_PASSWORD.finditer(text) if _is_passphrase(m["secret"].split())]
    found += _STRONG.finditer(text) if _ABOUT_PASSWORDS.search(text) else ()
    found += [match for match in _CARD.finditer(text) if _passes_luhn(match["secret"])]
    spans = [match.span("secret") for match in found if not _REFERENCE.match(match["secret"])]
    spans += [run.span() for run in RUN.finditer(text) if _is_secret_run(run[0])]
    return blank(text, spans)


def _is_passphrase(words: list[str]) -> bool:
    return not any(listed(word, "common") or word.endswith(("ed", "ly")) for word in words)


def _passes_luhn(number: str) -> bool:
    digits = [int(char) for char in reversed(number) if char.isdigit()]
    return sum(sum(divmod(digit * (1 + at % 2), 10)) for at, digit in enumerate(digits)) % 10 == 0


def _is_password(match: re.Match[str]) -> bool:
    """After "password is" or "password:" anything may be one, but for the usual ways in which a sentence goes on."""
    words = match["secret"].split()
    return len(words) > _MAX_PROSE_WORDS or not (words and _PROSE.fullmatch(words[0]))


def _is_token(value: str) -> bool:
    """Keys and tokens are also things to talk about, so this takes more: digits among letters, or mixed capitals."""
    if re.search(r"\d", value) and re.search(r"[A-Za-z]", value):
        return re.search(r"[^\W_]{8}", value) is not None or len(value) >= _MIN_RANDOM
    return _is_random(value)


def _is_secret_run(run: str) -> bool:
    if len(run) > MAX_RUN:
        return any(map(str.isalnum, run))
    return any(map(_is_random, run.split("."))) or is_vendors(run)


def _is_random(run: str) -> bool:
    shape = re.sub(r"\d", "0", re.sub("[A-Z]", "A", re.sub("[a-z]", "a", run)))
    if len(shape) < _MIN_RANDOM or min(shape.count("A"), shape.count("a")) < len(shape) / 6:
        return False
    changes = sum(a + b in ("aA", "a0", "A0", "0a", "0A") for a, b in pairwise(shape))
    return changes >= _MIN_CHANGES * len(shape)
