"""With mine/lesson.py and mine/model.py alone, load a model, and learn from a stream."""

import json

from mine.model import Model

with open("model.json") as file:
    model = Model(json.load(file))
print(model.predict({"degrees": 30, "door": "shut"}))


def readings(raw=1):
    while True:
        raw = (raw * 109 + 89) % 4096
        yield [raw / 100, "open" if raw % 3 else "shut"], "cool" if raw < 3500 else "hot"


for count, (row, label) in enumerate(readings()):
    model.learn(row, label)
    if count == 20_000:
        break
print(model.predict([30, "shut"]), model.predict([40, "shut"]))
with open("model.json", "w") as file:
    json.dump(model.record, file)
