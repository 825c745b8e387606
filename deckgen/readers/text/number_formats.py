"""A number as a spreadsheet shows it under a format code, such as 0.00%, # ?/? or h:mm.

A workbook does not say where it was made, so the decimal sign is always a point, and a date that
would follow the computer's own language is written as 2026-09-01.
"""

import datetime
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_DAY = 86_400
_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_LONGEST = 255
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)
_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">": operator.gt,
    ">=": operator.ge,
    "<>": operator.ne,
}
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|[_*].')
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d+\.?\d*)\]")
_FRACTION = re.compile(r"(?:([#0?,]+)[^#0?/]+)?[#0?]+ */ *([1-9]\d*|[#0?]+)")
_TIME_PART = re.compile(r"(?i)\[(?:h+|m+|s+)\]|AM/PM|A/P|y+|m+|d+|h+|s+|\.0+")
_NOT_ENGLISH = re.compile(r"(?i)\[\$-(?![0-9a-f]*09\]|en)")


def shown(value: float, code: str, from_1904: bool = False) -> str:
    """A date is a count of days from 1900, or in some workbooks from 1904."""
    literals: dict[int, str] = {}

    def set_aside(match: re.Match[str]) -> str:
        # Quoted text waits as one private-use character, so that its letters are not read as code.
        mark = 0xF0000 + len(literals)
        literals[mark] = match[1] or match[2] or match[3] or ""
        return chr(mark)

    if len(code) > _LONGEST or not abs(value) < 1e300:
        return _general(value)
    section, sign = _section(value, _LITERAL.sub(set_aside, code).split(";")[:3])
    section = re.sub(r"(?i)\[(?!(h+|m+|s+)\])[^\]]*\]", "", section)
    if re.search("(?i)general|@", section) or not code:
        text = sign + re.sub("(?i)general|@", _general(abs(value)), section or "@")
    elif re.search("(?i)[ymdhs]", section) and not re.search("[#?]|(?<![.0])0", section):
        if _NOT_ENGLISH.search(code) and re.search("(?i)mmm|ddd", section):
            section = "yyyy-mm-dd"
        text = _moment(value, section, from_1904)
    else:
        text = _number(Decimal(f"{abs(value):.15g}"), section)
        text = sign + text if re.search("[1-9]", text) else text
    return text.translate(literals)


def _general(value: float) -> str:
    """A long id keeps all its digits, however narrow its column."""
    if value % 1 == 0 and abs(value) < 1e21:
        return str(int(value))
    return f"{Decimal(f'{value:.10g}'):f}" if 1e-9 <= abs(value) < 1e21 else f"{value:.6G}"


def _section(value: float, sections: list[str]) -> tuple[str, str]:
    """The part of the code for this value, and the minus sign if that part leaves it to us."""
    sign = "-" * (value < 0)
    if not any(map(_CONDITION.search, sections)):
        if value < 0 and sections[1:]:
            return sections[1], ""
        return sections[2 if value == 0 and sections[2:] else 0], sign
    for section in sections:
        condition = _CONDITION.search(section)
        if not condition or _COMPARE[condition[1]](value, float(condition[2])):
            return section, "" if re.search("[-(]", _CONDITION.sub("", section)[:1]) else sign
    return "General", sign


def _number(value: Decimal, code: str) -> str:
    value = value.scaleb(2 * ("%" in code))
    if fraction := _FRACTION.search(code):
        text = _fraction(Fraction(value), bool(fraction[1]), fraction[2])
        return code[: fraction.start()] + text + code[fraction.end() :]
    if power := re.search(r"([Ee])([+-])([#0?]+)", code):
        start = code[: power.start()]
        step = len(re.findall("[#0?]", start.partition(".")[0])) or 1
        exponent = value.adjusted() // step * step if value else 0
        if _rounded(value.scaleb(-exponent), start) >= 10**step:
            exponent += step
        sign = "-" if exponent < 0 else power[2].strip("-")
        end = f"{power[1]}{sign}{abs(exponent):0{power[3].count('0')}}{code[power.end() :]}"
        return _decimal(value.scaleb(-exponent), start) + end
    if thousands := re.search(r"(?<=[#0?]),+(?![#0?,])", code):
        value = value.scaleb(-3 * len(thousands[0]))
        code = code[: thousands.start()] + code[thousands.end() :]
    return _decimal(value, code) if re.search("[#0?]", code) else code


def _fraction(value: Fraction, is_mixed: bool, under: str) -> str:
    if under[0] in "#0?":
        above, below = value.limit_denominator(10 ** len(under) - 1).as_integer_ratio()
    else:
        above, below = int(value * int(under) + Fraction(1, 2)), int(under)
    whole, rest = divmod(above, below)
    if is_mixed and (whole or not rest):
        return f"{whole} {rest}/{below}" if rest else str(whole)
    return f"{above}/{below}"


def _rounded(value: Decimal, code: str) -> Decimal:
    places = len(re.findall("[#0?]", code.partition(".")[2]))
    return value.quantize(Decimal(1).scaleb(-places), context=_EXACT)


def _decimal(value: Decimal, code: str) -> str:
    """Digits fill the places outward from the point. A 0 is a place that is never left empty."""
    left, point, right = code.partition(".")
    whole, _, part = f"{_rounded(value, code):f}".partition(".")
    whole = whole.lstrip("0").zfill(
        len(re.findall("[#0?]", left[left.find("0") :])) * ("0" in left)
    )
    if re.search("[#0?],[#0?]", left):
        left, whole = left.replace(",", ""), re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", whole)
    first, *between = re.split("[#0?]", left)
    spare = max(0, len(whole) - len(between))
    digits = [""] * (len(between) - len(whole)) + list(whole[spare:])
    left = first + whole[:spare] + "".join(map(operator.add, digits, between))
    decimals = iter(part.rstrip("0"))
    return left + point + re.sub("[#0?]", lambda at: next(decimals, at[0].strip("#?")), right)


def _moment(days: float, code: str, from_1904: bool) -> str:
    if not 0 <= days < 2_900_000:
        return _general(days)
    places = len(found[1]) if (found := re.search(r"(?i)s\]?\.(0+)", code)) else 0
    seconds, part = divmod(round(days * _DAY * 10**places), 10**places)
    # Excel counts a 29 February 1900 that never was.
    start = datetime.datetime(1899, 12, 30) + datetime.timedelta(1462 if from_1904 else days < 60)
    when = start + datetime.timedelta(seconds=seconds)
    has_noon = re.search("(?i)AM/PM|A/P", code)

    def say(match: re.Match[str]) -> str:
        token = match[0].lower()
        size, before, after = len(token), code[: match.start()], code[match.end() :]
        if token[0] == "[":
            return f"{seconds // {'h': 3600, 'm': 60, 's': 1}[token[1]]:0{size - 2}}"
        if token[0] == "a":
            return match[0].split("/")[when.hour >= 12]
        if token[0] == ".":
            return f".{part:0{places}}"
        if token[0] == "y":
            return str(when.year)[0 if size > 2 else 2 :]
        if token[0] in "md" and size > 2:
            names, at = (
                (_MONTHS, when.month - 1) if token[0] == "m" else (_WEEKDAYS, when.weekday())
            )
            return names.split()[at][: {3: 3, 5: 1}.get(size)]
        is_minute = re.search("(?i)h[^ymd]*$", before) or re.match("(?i)[^ymdh]*s", after)
        number = {
            "d": when.day,
            "m": when.minute if is_minute else when.month,
            "h": (when.hour - 1) % 12 + 1 if has_noon else when.hour,
            "s": when.second,
        }[token[0]]
        return f"{number:0{min(size, 2)}}"

    return _TIME_PART.sub(say, code)
