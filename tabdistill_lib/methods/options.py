"""Check options against their annotations."""

from functools import cache
from typing import Any, get_type_hints

import numpy as np
from pydantic import ConfigDict, TypeAdapter, ValidationError

from tabdistill_lib.errors import TabdistillError

_RULES = ConfigDict(strict=True, allow_inf_nan=False, arbitrary_types_allowed=True)


def check_option(owner: type, name: str, value: Any, what: str = "The option") -> None:
    try:
        _checker(owner, name).validate_python(
            value.item() if isinstance(value, np.generic) else value
        )
    except ValidationError as error:
        wanted = error.errors()[0]["msg"].removeprefix("Input ")
        raise TabdistillError(f"{what} {name} {wanted}; got {value!r}.") from None


@cache
def _checker(owner: type, name: str) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(owner, include_extras=True).get(name, Any), config=_RULES)
