import json

from click.testing import CliRunner

from companion.capture import webcams
from companion.cli import doctor, main
from companion.words import WordLibrary


def test_it_reports_cameras_models_word_lists_and_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(webcams, "list_webcams", lambda: [webcams.WebcamInfo(2, "Overhead [HD]")])
    WordLibrary(tmp_path).add("club.txt", b"HUMAN\nAXE\n")
    result = CliRunner().invoke(main, ["doctor", "--data", str(tmp_path)])
    assert result.exit_code == 0
    for line in ("--camera 2: Overhead [HD]", ".onnx", "club, 2 words", "Writable"):
        assert line in result.stdout


def test_each_fault_is_named_and_the_status_is_1(tmp_path, monkeypatch):
    def missing_library():
        raise ImportError("no onnxruntime")

    monkeypatch.setattr(doctor, "load_tracker", missing_library)
    (tmp_path / "file").touch()
    result = CliRunner().invoke(main, ["doctor", "--json", "--data", str(tmp_path / "file" / "data")])
    faults = {
        check["topic"]: check["details"][0]
        for check in json.loads(result.stdout)["checks"]
        if not check["ok"]
    }
    assert result.exit_code == 1
    assert "no onnxruntime" in faults["Models"]
    assert "cannot be written" in faults["Data folder"]
