"""Character, ruleset and adventure files to send."""

import re
from importlib.resources import files
from pathlib import Path

import yaml

ISAURA = (Path(__file__).parents[1] / "fixtures" / "isaura.yaml").read_bytes()
EXAMPLE = files("sidespeak.demo").joinpath("a-bell-for-the-tide.yaml").read_bytes()
PAGE = (Path(__file__).parents[2] / "docs/rulesets.md").read_text(encoding="utf-8")
SHORT, DUST = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)


def sheet_file(base=ISAURA, **changes):
    return "sheet.yaml", yaml.safe_dump(yaml.safe_load(base) | changes).encode()


def largest():
    def long(label, size):
        return f"{label} ".ljust(size, "*")

    stunts = [
        {
            "name": long(f"Stunt {at}", 60),
            "text": long("Text", 300),
            "effects": ["+1 Sleight of Hand", "once per session"],
        }
        for at in range(10)
    ]
    aspects = {
        phase: [long(f"{phase} {at}", 100) for at in range(room)]
        for phase, room in {"homeland": 2, "training": 2, "profession": 2, "other": 4, "bought": 30}.items()
    }
    return sheet_file(
        name=long("Max", 60),
        aspects=aspects,
        stunts=stunts,
        gear=[long(f"Item {at}", 60) for at in range(30)],
        **{"wild-talents": []},
    )


def rules_file(text):
    return "rules.yaml", text.encode()
