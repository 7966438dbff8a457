import json
import subprocess
import sys

import av
import cv2
import ifaddr
import pytest
from click.testing import CliRunner

from companion.capture import webcams
from companion.cli import main
from companion.words import WordLibrary


@pytest.fixture(autouse=True)
def _leave_sleep_alone(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")


def faults_in(output):
    return {check["topic"]: check["details"][0] for check in json.loads(output)["checks"] if not check["ok"]}


def test_it_reports_cameras_models_word_lists_and_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(webcams, "list_webcams", lambda: [webcams.WebcamInfo(2, "Overhead [HD]")])
    WordLibrary(tmp_path).add("club.txt", b"HUMAN\nAXE\n")
    result = CliRunner().invoke(main, ["doctor", "--data", str(tmp_path)])
    assert result.exit_code == 0
    for line in ("--camera 2: Overhead [HD]", "HEVC, AV1", ".onnx", "club, 2 words", "Writable"):
        assert line in result.stdout


def test_each_fault_is_named_and_the_status_is_1(tmp_path, monkeypatch):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda driver: driver != cv2.CAP_MSMF)
    monkeypatch.setitem(webcams._DRIVERS, sys.platform, webcams._DRIVERS["win32"])
    monkeypatch.setattr(av, "codecs_available", av.codecs_available - {"libdav1d"})
    (tmp_path / "file").touch()
    result = CliRunner().invoke(main, ["doctor", "--json", "--data", str(tmp_path / "file" / "data")])
    faults = faults_in(result.stdout)
    assert result.exit_code == 1
    assert faults.keys() == {"Camera drivers", "Video", "Data folder"}
    assert "lacks Media Foundation:" in faults["Camera drivers"]
    assert "lacks AV1:" in faults["Video"]
    assert "cannot be written" in faults["Data folder"]


@pytest.mark.parametrize(("library", "topic"), [("onnxruntime", "Models"), ("cv2", "Program")])
def test_a_library_that_windows_cannot_load_names_what_to_install(tmp_path, library, topic):
    (tmp_path / f"{library}.py").write_text("raise ImportError('DLL load failed while importing it')")
    program = "import sys; sys.path.insert(0, sys.argv.pop()); from companion.cli import main; main()"
    command = [sys.executable, "-c", program, "doctor", "--json", "--data", tmp_path, tmp_path]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert (result.returncode, result.stderr) == (1, "")
    assert "Visual C++" in faults_in(result.stdout)[topic]


def test_adapters_that_cannot_be_listed_only_rule_out_phones(tmp_path, monkeypatch):
    def refuse():
        raise OSError("not supported")

    monkeypatch.setattr(ifaddr, "get_adapters", refuse)
    result = CliRunner().invoke(main, ["doctor", "--json", "--data", str(tmp_path)])
    assert result.exit_code == 0
    assert "no phone can connect" in result.stdout
