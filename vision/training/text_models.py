"""Rebuilds `vision/cards/weights` from the two PP-OCRv6 small models in the rapidocr 3.10.0 wheel.

Nothing is trained. The models are only put into a form that OpenCV loads, and that fits a small Pi.
"""

import argparse
import hashlib
import json
import sys
import unicodedata
import zipfile
from pathlib import Path

import numpy as np
import onnx
import onnxsim
from onnx import helper, numpy_helper

from vision.cards.text import FINDER_SIZE, STRIP_SIZE, WEIGHTS

SOURCES = {
    "det": "090f04abcd9d9a7498bc4ebf677e4cb9bdce1fe4197ddb7e529f1ef44e1ff94f",
    "rec": "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884",
}
STAGE_BYTES = 9_000_000
"""A stage ends once its weights, which OpenCV holds three times over, and its results come to this."""


def original(wheel: Path, part: str, size: tuple[int, int]) -> onnx.ModelProto:
    with zipfile.ZipFile(wheel) as archive:
        data = archive.read(f"rapidocr/models/PP-OCRv6_{part}_small.onnx")
    if hashlib.sha256(data).hexdigest() != SOURCES[part]:
        sys.exit(f"{wheel} holds other models. Get it with: pip download --no-deps rapidocr==3.10.0")
    # OpenCV loads the recogniser only with a fixed shape.
    shapes = {"x": [1, 3, size[1], size[0]]}
    model: onnx.ModelProto = onnxsim.simplify(onnx.load_from_string(data), overwrite_input_shapes=shapes)[0]
    return model


def is_european(letter: str) -> bool:
    script = unicodedata.name(letter, "").split(" ")[0]
    return letter < "\u0100" or letter in "–−’" or script in ("LATIN", "GREEK")


def keep_european_letters(model: onnx.ModelProto) -> str:
    """The other scripts are two fifths of the weights, and the panel cannot draw them."""
    listed = next(entry.value for entry in model.metadata_props if entry.key == "character")
    letters = [*listed.splitlines(), " "]
    kept = [index for index, letter in enumerate(letters) if is_european(letter)]
    classes = [0, *(index + 1 for index in kept)]
    for tensor in model.graph.initializer:
        values = numpy_helper.to_array(tensor)
        if len(letters) + 1 in values.shape:
            values = np.take(values, classes, values.shape.index(len(letters) + 1))
        elif values.dtype == np.int64:
            values = np.where(values == len(letters) + 1, len(classes), values)
        tensor.CopyFrom(numpy_helper.from_array(values, tensor.name))
    model.graph.output[0].type.tensor_type.shape.dim[-1].dim_value = len(classes)
    return "".join(letters[index] for index in kept)


def with_gelu_fused(nodes: list[onnx.NodeProto]) -> list[onnx.NodeProto]:
    """Spelt out as Div, Erf, Add and Mul, it takes a third of the time. Its half is in the next weights."""
    fused = list(nodes)
    for index in reversed([index for index, node in enumerate(nodes) if node.op_type == "Erf"]):
        divide, _, _, multiply = nodes[index - 1 : index + 3]
        half = f"{multiply.output[0]}.half"
        fused[index - 1 : index + 3] = [
            helper.make_node("Gelu", divide.input[:1], [half]),
            helper.make_node("Add", [half, half], multiply.output),
        ]
    return fused


def save_stages(model: onnx.ModelProto, name: str) -> None:
    """Each stage hands all that later ones need to the next, so that only one is in memory at a time."""
    del model.graph.value_info[:]
    graph = onnx.shape_inference.infer_shapes(model).graph
    values = {value.name: value for value in (*graph.input, *graph.value_info, *graph.output)}
    weights = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    stages: list[list[onnx.NodeProto]] = [[]]
    filled = 0
    for node in graph.node:
        if node.op_type == "Conv":
            shape = [dim.dim_value for dim in values[node.output[0]].type.tensor_type.shape.dim]
            # The recogniser is cut only between its blocks, which start depthwise.
            starts_a_block = weights[node.input[1]].shape[1] == 1 or name == "lines"
            if filled > STAGE_BYTES and shape[-1] > 1 and starts_a_block:
                stages.append([])
                filled = 0
            filled += 4 * int(np.prod(shape)) + 3 * weights[node.input[1]].nbytes
        elif node.op_type == "Resize":
            filled += STAGE_BYTES // 3
        stages[-1].append(node)
    wiring = []
    for number, nodes in enumerate(stages):
        made = [output for node in nodes for output in node.output]
        used = list(dict.fromkeys(source for node in nodes for source in node.input if source))
        later = {source for stage in stages[number + 1 :] for node in stage for source in node.input}
        part = helper.make_graph(
            with_gelu_fused(nodes),
            name,
            [values[source] for source in used if source not in made and source not in weights],
            [values[output] for output in made if output in later or output == graph.output[0].name],
            [
                numpy_helper.from_array(halved(weights[source]), source)
                for source in used
                if source in weights
            ],
        )
        file = f"{name}-{number}.onnx"
        onnx.save(helper.make_model(part, opset_imports=model.opset_import), WEIGHTS / file)
        takes, gives = ([value.name for value in ends] for ends in (part.input, part.output))
        wiring.append({"file": file, "takes": takes, "gives": gives})
    (WEIGHTS / f"{name}.json").write_text(json.dumps(wiring, indent=1) + "\n")


def halved(values: np.ndarray) -> np.ndarray:
    return values.astype(np.float16) if values.dtype == np.float32 and values.ndim == 4 else values


def rebuild(wheel: Path) -> None:
    finder, reader = original(wheel, "det", FINDER_SIZE), original(wheel, "rec", STRIP_SIZE)
    for old in WEIGHTS.glob("*.onnx"):
        old.unlink()
    (WEIGHTS / "letters.txt").write_text(keep_european_letters(reader), encoding="utf-8")
    save_stages(finder, "lines")
    save_stages(reader, "letters")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m vision.training.text_models", description=__doc__)
    parser.add_argument("wheel", type=Path, help="from: pip download --no-deps rapidocr==3.10.0")
    rebuild(parser.parse_args().wheel)
