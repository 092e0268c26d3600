"""The manual's hero.glb: a triangle on two joints, with one vertex whose weights sum to 0.9."""

import json
import struct

FLOAT, BYTE = 5126, 5121


def glb():
    attributes = {
        "POSITION": ("VEC3", FLOAT, struct.pack("<9f", 1, 0, 0, 0, 1, 0, 0, 0, 1)),
        "JOINTS_0": ("VEC4", BYTE, bytes([0, 1, 0, 0] * 3)),
        "WEIGHTS_0": ("VEC4", FLOAT, struct.pack("<12f", 1, 0, 0, 0, 0.5, 0.5, 0, 0, 0.5, 0.4, 0, 0)),
    }
    data, views, accessors = b"", [], []
    for shape, component, content in attributes.values():
        accessors.append({"bufferView": len(views), "type": shape, "componentType": component, "count": 3})
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(content)})
        data += content

    text = json.dumps({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0, "skin": 0}, {"children": [2]}, {}],
        "skins": [{"joints": [1, 2]}],
        "meshes": [{"primitives": [{"attributes": {name: i for i, name in enumerate(attributes)}}]}],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(data)}],
    }).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
