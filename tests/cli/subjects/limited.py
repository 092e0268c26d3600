"""An exact int64 orient_2d that goes wrong beyond a size: limited.py wrong|crash|decline LIMIT"""

import json
import sys

FAULT, LIMIT = sys.argv[1], int(sys.argv[2])

print(json.dumps({"plumbline": 1, "name": "limited", "ops": {"orient_2d": ["i64"]}}), flush=True)
for line in sys.stdin:
    case = json.loads(line)
    coordinates = ax, ay, bx, by, cx, cy = [int(x) for name in "abc" for x in case["in"][name]]
    area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
    reply = {"out": {"sign": (area > 0) - (area < 0)}}
    if max(map(abs, coordinates)) > LIMIT:
        if FAULT == "crash":
            sys.exit("too far")
        reply = {"skip": "too far"} if FAULT == "decline" else {"out": {"sign": 0}}
    print(json.dumps({"id": case["id"], **reply}), flush=True)
