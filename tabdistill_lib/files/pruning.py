"""Leave nothing of other rows in an Arrow table, such as the labels that only they have."""

import json

import pyarrow as pa
import pyarrow.compute as pc

# Metadata that says how to read the columns.
_LAYOUTS = (b"pandas", b"geo")


def pruned(table: pa.Table) -> pa.Table:
    columns = [_own_labels_only(column) for column in table.columns]
    fields = [field.with_type(c.type) for field, c in zip(table.schema, columns, strict=True)]
    # Other programs' metadata describes the table that these rows were taken from.
    kept = {key: text for key, text in (table.schema.metadata or {}).items() if key in _LAYOUTS}
    if b"pandas" in kept:
        kept[b"pandas"] = json.dumps(json.loads(kept[b"pandas"]) | {"attributes": {}}).encode()
    return pa.table(columns, schema=pa.schema(fields, kept))


def _own_labels_only(column: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
    if not pa.types.is_dictionary(column.type):
        return column.cast(_without_dictionaries(column.type))
    whole = column.unify_dictionaries().combine_chunks()
    used = whole.indices.unique().drop_null().sort()
    places = pc.index_in(whole.indices, used).cast(column.type.index_type)
    labels = whole.dictionary.take(used)
    return pa.DictionaryArray.from_arrays(places, labels, ordered=column.type.ordered)


def _without_dictionaries(kind: pa.DataType) -> pa.DataType:
    if pa.types.is_dictionary(kind):
        return kind.value_type
    inner = [kind.field(at) for at in range(kind.num_fields)]
    plain = [field.with_type(_without_dictionaries(field.type)) for field in inner]
    if plain == inner:
        return kind
    if pa.types.is_map(kind):
        return pa.map_(*plain[0].type)
    return pa.struct(plain) if pa.types.is_struct(kind) else pa.large_list(plain[0])
