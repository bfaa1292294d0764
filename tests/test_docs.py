"""The manual stays true to the product."""

import re
from pathlib import Path

import pytest

from bot.cli.main import main
from bot.settings import PREFIX, Settings
from games.catalogue import all_games

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_setting_is_in_the_manual():
    manual = (ROOT / "docs/running.md").read_text(encoding="utf-8")
    names = [field.alias or PREFIX + name.upper() for name, field in Settings.model_fields.items()]
    assert [name for name in names if f"| `{name}` |" not in manual] == []


@pytest.mark.parametrize("game", all_games())
def test_every_option_is_on_its_games_page(game):
    page = (ROOT / f"docs/games/{game}.md").read_text(encoding="utf-8")
    assert [key for key in all_games()[game]({}).spelt_options if f"`{key}`" not in page] == []


def test_the_example_record_replays(tmp_path, capsys):
    page = (ROOT / "docs/records.md").read_text(encoding="utf-8")
    (tmp_path / "example.json").write_text(re.search(r"```json(.*?)```", page, re.S)[1])
    assert main(["replay", str(tmp_path / "example.json"), "--json"]) == 0
    assert '"scores": [2, 0]' in capsys.readouterr().out
