"""What a column's heading says of it. The values must still bear that out."""

import re
import unicodedata
from collections.abc import Hashable
from typing import Literal


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_KEYS = _set("id uuid guid key")
_NUMBERINGS = _set("no nr nbr num number serial ref")
_CODES = _set("code zip zipcode postcode")
_ROW_NUMBERS = _set("unnamed index idx row rownum rownames rec record obs seq sno srno line")
_COUNTS = _set("n num number count total sum avg average mean max min")
_TIMES = _set(
    "time timestamp ts t date datetime epoch year yr quarter month week day hour minute second "
    "years months weeks days hours minutes seconds sec secs ms ns period step timestep tick "
    "cycle frame age elapsed duration uptime tenure created updated at since born birth dob "
    "jahr monat woche tag zeit datum annee mois semaine jour ano anno mes semana dia fecha"
)
_MEASURES = _set(
    "amount balance budget cost debt fee gdp income limit loan pay price profit revenue salary "
    "sales spend spent value wage worth cap volume population size bytes length width height "
    "weight mass depth distance mileage odometer altitude area position offset rank score "
    "points level dose temperature speed wavelength frequency count views quantity qty cum "
    "cumulative usd eur"
)
_PEOPLE = _set(
    "person individual patient subject participant respondent volunteer customer cust client "
    "user member employee emp staff worker student pupil applicant candidate borrower buyer "
    "shopper subscriber guest passenger visitor donor tenant holder cardholder policyholder "
    "insured claimant beneficiary recipient sender owner author speaker driver doctor physician "
    "nurse teacher player mother father spouse kunde cliente paciente usuario"
)
_NAMES = _set(
    "surname forename firstname lastname fullname fname lname nickname username login "
    "vorname nachname nom prenom nombre apellido apellidos nome cognome sobrenome"
)
_NAME_PARTS = _set("first last full middle given family maiden nick display screen legal contact")
# What stands for one person, or for one household.
_BELONGINGS = _set(
    "ssn nino nhs mrn cpf dni aadhaar passport iban email mail phone telephone tel mobile "
    "cellphone fax telefon telefono address street account acct card creditcard cc plate ip"
)
# The same, but only before a word such as "number".
_NUMBERED_BELONGINGS = _set("security insurance tax national licence license policy cell contact")
_QUALIFIERS = _set("home work primary secondary alt hash hashed raw")
# What has a long number, and is nobody.
_THINGS = _set(
    "product item article sku ean upc gtin isbn barcode store shop branch merchant site region "
    "tract block fips geoid campaign category model part company vendor supplier"
)
_SUFFIXES = _KEYS | _NUMBERINGS | _CODES
_RUN_TOGETHER = re.compile(
    "^({})({})$".format(
        "|".join(_PEOPLE | _BELONGINGS | _NAME_PARTS | {"row"}),
        "|".join(_SUFFIXES | {"name", "address"}),
    )
)

Personal = Literal["name", "key", "role", "belonging"]


class Heading:
    def __init__(self, name: Hashable) -> None:
        text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)).replace("#", " number ")
        plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.lower()))
        parted = (_RUN_TOGETHER.sub(r"\1 \2", word) for word in re.findall("[a-z]+", plain))
        self._words = words = " ".join(parted).split() or [""]
        self._stem = [word for word in words if word not in _SUFFIXES | _QUALIFIERS] or [""]
        # As in "lines of code", "calls per phone" and "n users", but not "name of patient".
        self._counts_things = words[0] not in _KEYS | {"name"} and bool(
            {"of", "per"} & set(words) or (words[0] in _COUNTS and len(words) > 1)
        )

    @property
    def is_quantity(self) -> bool:
        """A time, an amount or a count. `week_id` is one, and `time_zone_id` is not."""
        if self._counts_things or self._stem[-1] in _TIMES:
            return True
        return self._words[-1] not in _SUFFIXES and bool(set(self._words) & (_TIMES | _MEASURES))

    @property
    def is_key(self) -> bool:
        return not self.is_quantity and (self._words[-1] in _KEYS or self._words[0] == "id")

    @property
    def is_code(self) -> bool:
        return not self.is_quantity and self._words[-1] in _CODES

    @property
    def is_numbering(self) -> bool:
        """As `invoice_no` and `row` are, and `price_index` is not."""
        return not self.is_quantity and (
            self._words[-1] in _NUMBERINGS or set(self._words) <= _ROW_NUMBERS
        )

    @property
    def names_a_thing(self) -> bool:
        return bool(set(self._words) & _THINGS)

    @property
    def personal(self) -> Personal | None:
        """As in `last_name`, `patient_id`, plain `patient` and `phone`, in that order."""
        words, last = self._words, self._stem[-1]
        if self._counts_things or (self.names_a_thing and last not in _PEOPLE):
            return None
        # The nearest word owns a name: `customer_city_name` is a city's.
        owner = [word for word in self._stem if word != "name"][-1:]
        if last in _NAMES or ("name" in words and set(owner) <= _NAME_PARTS | _PEOPLE):
            return "name"
        is_numbered = words[-1] in _KEYS | _NUMBERINGS or words[0] == "id"
        if last in _PEOPLE and (is_numbered or words[-1] == "code"):
            return "key"
        if words == [last] and last in _PEOPLE:
            return "role"
        is_own = last in _BELONGINGS or (last in _NUMBERED_BELONGINGS and is_numbered)
        return "belonging" if is_own and words[-1] not in _CODES else None
