"""What `parlour backup` and `parlour restore` tell an operator who is in a hurry."""

from pathlib import Path

import pytest

from bot.cli.main import main


@pytest.fixture
def parlour(tmp_path, migrated_url, monkeypatch, capsys):
    """Runs a command in a folder that holds parlour.db, and returns its status and output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)

    def run(*arguments):
        return main(arguments), "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("target", "advice"),
    [(".", "is a folder. Name a new file"), ("no/copy.db", "There is no folder no.")],
)
def test_a_backup_needs_a_file_in_a_folder(parlour, target, advice):
    status, output = parlour("backup", target)
    assert status == 2
    assert advice in output


def test_each_command_says_what_it_costs(parlour):
    assert "/forget-me does not reach" in parlour("backup", "copy.db")[1]
    status, output = parlour("restore", "copy.db")
    assert status == 0
    assert "All play since that copy was made is undone." in output
    assert "another folder" not in output


def test_the_database_is_no_backup_of_itself(parlour):
    status, output = parlour("restore", "parlour.db")
    assert status == 2
    assert "is the database itself" in output
    assert not Path("backups").exists()


def test_a_restore_where_no_bot_has_run_asks_whether_the_folder_is_right(
    parlour, tmp_path, monkeypatch
):
    parlour("backup", "copy.db")
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    status, output = parlour("restore", "../copy.db")
    assert status == 0
    assert "If the bot runs from another folder" in output


@pytest.mark.parametrize("command", ["backup", "restore", "import"])
def test_a_path_that_the_system_refuses_gets_no_traceback(parlour, command):
    status, output = parlour(command, "x" * 300)
    assert status == 2
    assert "too long" in output
