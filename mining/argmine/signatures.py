"""The one check of arguments: each public function and edit is held to its own annotations."""

import inspect
import math
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, wraps
from io import IOBase
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    NamedTuple,
    ParamSpec,
    TypeVar,
    Union,
    Unpack,
    get_args,
    get_origin,
)

from argmine.document.model import Record
from argmine.errors import WrongCallError, did_you_mean
from argmine.text.words import shorten

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class _Type(NamedTuple):
    """What one alternative of an annotation admits, and what an error calls that."""

    admits: Callable[[Any], bool]
    name: str = ""
    # Makes Python's own value of numpy's.
    plain: Callable[[Any], Any] = lambda value: value


_PLAIN_TYPES: dict[object, _Type] = {
    NoneType: _Type(lambda value: value is None),
    bool: _Type(lambda value: True, plain=bool),
    str: _Type(lambda value: isinstance(value, str), "text", str),
    int: _Type(
        lambda value: isinstance(value, Integral) and int(value) >= 0,
        "a whole number that is not negative",
        int,
    ),
    float: _Type(
        lambda value: isinstance(value, Real) and not math.isnan(value), "a number", float
    ),
    os.PathLike: _Type(lambda value: isinstance(value, os.PathLike), "a path"),
    Mapping: _Type(lambda value: hasattr(value, "items"), "a dict"),  # or a pandas Series
    IOBase: _Type(lambda value: hasattr(value, "write"), "an open file"),
    Callable: _Type(callable, "a function"),
}


def checked(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Refuse an argument that is not what its annotation says, with its name and the remedy."""
    signature = _spelled_out(inspect.signature(function))

    @wraps(function)
    def checking(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        bound = signature.bind(*args, **kwargs)
        for name, value in bound.arguments.items():
            parameter = signature.parameters[name]
            if parameter.kind == parameter.VAR_POSITIONAL:
                for each in value:
                    fitted(each, parameter.annotation, name)
            elif parameter.kind != parameter.VAR_KEYWORD:
                bound.arguments[name] = fitted(value, parameter.annotation, name)
        return function(*bound.args, **bound.kwargs)

    checking.__signature__ = signature  # type: ignore[attr-defined]
    return checking


def _spelled_out(signature: inspect.Signature) -> inspect.Signature:
    """With a keyword for each key of `**name: Unpack[...]`, to be checked and shown in the help."""
    parameters = []
    for each in signature.parameters.values():
        if get_origin(each.annotation) is Unpack:
            [keywords] = get_args(each.annotation)
            parameters += [
                inspect.Parameter(name, each.KEYWORD_ONLY, default=None, annotation=annotation)
                for name, annotation in keywords.__annotations__.items()
            ]
        else:
            parameters.append(each)
    return signature.replace(parameters=parameters)


def fitted(value: Any, annotation: Any, name: str) -> Any:
    """The value, if the annotation admits it. Several items come as a list."""
    if get_origin(annotation) is Annotated:
        kind, choices = get_args(annotation)
        return _chosen(fitted(value, kind, name), choices, name)
    types, items = _alternatives(annotation)
    for each in types:
        if each.admits(value):
            return each.plain(value)
    if items and is_several(value):
        return [fitted(each, items, f"an item of {name}") for each in value]
    wanted = [each.name for each in types if each.name]
    if "a path" in wanted and name != "text":  # elsewhere a str stands for a path
        wanted = [each for each in wanted if each != "text"]
    if items:
        wanted.append("a list of them" if wanted else "a list")
    raise wrong(value, name, " or ".join(wanted))


def _chosen(value: Any, choices: Collection[str], name: str) -> Any:
    """`Annotated[str, choices]` lists what may be given, in any case. The commands offer those."""
    if value is None:
        return None
    if is_several(value):
        return [_chosen(each, choices, f"an item of {name}") for each in value]
    if found := next((each for each in choices if each.lower() == str(value).lower()), None):
        return found
    close = did_you_mean(str(value), choices)
    remedy = close or f" Give one of {', '.join(choices)}."
    raise WrongCallError(f"{name} is {_shown(value)}.{remedy}")


def is_several(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def wrong(value: Any, name: str, wanted: str) -> WrongCallError:
    return WrongCallError(f"{name} is {_shown(value)}. Give {wanted}.")


def _shown(value: Any) -> str:
    return shorten(repr(value), 40)


@cache
def _alternatives(annotation: Any) -> tuple[list[_Type], Any]:
    """The types of a single value, and the annotation of the items where several may be given."""
    is_union = get_origin(annotation) in (Union, UnionType)
    types, items = [], None
    for each in get_args(annotation) if is_union else [annotation]:
        if get_origin(each) is Iterable:
            [items] = get_args(each)
        else:
            types.append(_type_of(get_origin(each) or each))
    return types, items


def _type_of(declared: Any) -> _Type:
    if declared in _PLAIN_TYPES:
        return _PLAIN_TYPES[declared]
    if isinstance(declared, type) and issubclass(declared, Record):
        return _Type(lambda value: isinstance(value, declared), f"an argmine.{declared.__name__}")
    # Offsets and the like are for the function itself to judge.
    return _Type(lambda value: True)
