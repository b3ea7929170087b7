"""Seeded property tests of case ids, the worker protocol, layouts and the spec loader."""

import contextlib
import io
import json
import pickle

import jsonschema
import pytest
from harness import WAVE
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

from opconform import ids
from opconform.cases.regimes import REGIMES
from opconform.errors import InputError
from opconform.spec import document
from opconform.spec.load import load_spec, shipped_files
from opconform.spec.schema import SpecModel
from opconform.worker import protocol
from opconform.worker.layouts import LAYOUTS, place

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
texts = st.text() | st.sampled_from(["true", "NaN", "1e5", "a/b", "x=1", "é", '"', "\0"])
scalars = st.none() | st.booleans() | st.integers(-(2**70), 2**70) | st.floats(allow_nan=False) | texts
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3)
)
names = st.from_regex(r"[a-zé_][a-z0-9_]{0,5}", fullmatch=True)


@seeded
@given(
    st.dictionaries(names, values, max_size=3),
    st.sampled_from(LAYOUTS),
    st.sampled_from(list(REGIMES)),
    st.booleans(),
)
def test_an_id_describes_its_case_in_full(params, layout, regime, focus):
    case = ids.Case("op", "float32", params, layout, layout, regime, "w" * focus, {"w": "float16"})
    parsed = ids.parse(case.id)
    assert vars(parsed) | {"id": case.id} == vars(case)
    assert parsed.id == case.id


@seeded
@given(st.text('ab/=[],:"@1 ') | st.text())
def test_any_text_is_a_case_or_a_clear_error(text):
    with contextlib.suppress(InputError):
        assert ids.parse(f"op/{text}/float32").dtype == "float32"


arrays = hnp.arrays(
    st.sampled_from(["f2", "f4", "f8", "i8", "?"]),
    hnp.array_shapes(min_dims=0, max_dims=4, min_side=0, max_side=3),
)


@seeded
@given(values, st.lists(arrays, max_size=3), st.slices(5), st.data())
def test_messages_survive_the_protocol_and_a_cut_one_is_refused(value, tensors, cut, data):
    encoded = protocol.encode([(value, cut, ...), [tensor.T for tensor in tensors]])
    plain, decoded = protocol.decode(io.BytesIO(encoded).read)
    assert plain == (value, cut, ...)
    assert [(a.dtype, a.shape, a.tobytes()) for a in decoded] == [
        (t.dtype, t.T.shape, t.T.tobytes()) for t in tensors
    ]
    with pytest.raises(EOFError):
        protocol.decode(io.BytesIO(encoded[: data.draw(st.integers(0, len(encoded) - 1))]).read)


@seeded
@given(arrays, st.sampled_from(LAYOUTS), st.integers(0, 3))
def test_a_layout_keeps_the_values(array, layout, position):
    assert place(array, layout, position).view().tobytes() == array.tobytes()


@seeded
@given(st.recursive(st.none() | st.booleans() | st.integers() | st.floats(-1e300, 1e300) | names, st.lists))
def test_json_is_read_as_json(tmp_path_factory, value):
    path = tmp_path_factory.getbasetemp() / "value.yaml"
    path.write_text(json.dumps({"key": value}))
    assert document.read(path).data == {"key": value}


@seeded
@given(
    st.integers(0, len(WAVE)),
    st.integers(0, 12),
    st.binary(max_size=3) | st.text(":-[]{},&*|#'\n\t 1x").map(str.encode),
)
def test_a_damaged_spec_loads_or_names_its_place(tmp_path_factory, start, length, insert):
    path = tmp_path_factory.getbasetemp() / "damaged.yaml"
    path.write_bytes(WAVE.encode()[:start] + insert + WAVE.encode()[start + length :])
    try:
        assert load_spec(path).op
    except InputError as error:
        assert all(problem.startswith(f"{path}:") for problem in error.problems)


def test_the_schema_takes_every_shipped_spec_and_no_misspelt_key():
    validator = jsonschema.Draft202012Validator(SpecModel.model_json_schema())
    for op, path in shipped_files().items():
        data = document.read(path).data
        validator.validate(data)
        assert data["op"] == op
        # A shipped spec may ask for exact results, and never for a wider tolerance.
        assert all(
            key == "reason" or limit == {"atol": 0} for key, limit in data.get("tolerance", {}).items()
        )
    assert not validator.is_valid(data | {"referense": "x"})
    assert len(shipped_files()) >= 120


def test_a_message_cannot_name_foreign_code():
    for target in (print, protocol.encode):
        body = pickle.dumps(target)
        with pytest.raises(pickle.UnpicklingError, match="no part of a message"):
            protocol.decode(io.BytesIO(len(body).to_bytes(8, "little") + body).read)
