"""A plain value of any stored type."""

from msgspec import inspect


def example_of(kind):
    match kind:
        case inspect.Metadata():
            return example_of(kind.type)
        case inspect.StructType():
            return kind.cls(**{f.name: example_of(f.type) for f in kind.fields if f.required})
        case inspect.LiteralType():
            return "minor" if "minor" in kind.values else kind.values[-1]
        case inspect.UnionType():
            return example_of(kind.types[0])
        case inspect.TupleType():
            return tuple(map(example_of, kind.item_types))
        case inspect.VarTupleType():
            return ()
    return {inspect.BoolType: True, inspect.IntType: 1, inspect.StrType: "x"}[type(kind)]
