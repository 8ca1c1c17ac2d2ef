"""Tiny runs of the whole path, from rendering to OpenCV."""

import importlib.util
import shutil

import cv2
import numpy as np
import pytest

from tests.support.media import PINE, SAMPLES
from tests.support.tools import require
from vision.following.memory import CELL_VALUES, NOTES, STATE_SIZE
from vision.nets import film_net

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")
INPUTS = {
    "holes": {"input": (1, 3, 96, 128)},
    "cell": {"input": (5, 3, 32, 32)},
    "board": {"input": (1, 49, 96)},
    "film": {"levels": (49, CELL_VALUES), "notes": (49, NOTES), "state": (49, STATE_SIZE)},
}
SHIPPED = SAMPLES.parent / "vision" / "models"


@pytest.fixture
def train(tmp_path):
    require(importlib.util.find_spec("torch"), "the train extra")
    (photos := tmp_path / "photos").mkdir()
    shutil.copy(PINE, photos)
    main = importlib.import_module("training.__main__").main
    return lambda folder, *flags: main([str(photos), str(tmp_path / folder), *flags])


def answer(folder, name):
    net = cv2.dnn.readNetFromONNX(str(folder / f"{name}.onnx"))
    for each, shape in INPUTS[name].items():
        net.setInput(np.random.default_rng(0).random(shape, np.float32), each)
    return net.forward("answers" if name == "film" else "")


def test_a_run_from_random_weights_gives_nets_that_opencv_runs(train, tmp_path):
    train("run", "--scale", "0.0004", "--afresh")
    for name in INPUTS:
        ours, shipped = answer(tmp_path / "run", name), answer(SHIPPED, name)
        assert ours.shape == shipped.shape
        assert np.isfinite(ours).all()
        assert not np.allclose(ours, shipped, atol=0.1)


def test_a_run_starts_from_the_shipped_weights_and_keeps_them_if_it_diverges(train, tmp_path, monkeypatch):
    monkeypatch.setattr("training.muon._WEIGHT_DECAY", np.nan)
    for nets in ("holes", "cells", "film"):
        train("run", "--scale", "0.0002", "--only", nets)
    for name in INPUTS:
        assert answer(tmp_path / "run", name) == pytest.approx(answer(SHIPPED, name), abs=1e-4)


def test_the_finished_nets_may_keep_a_share_of_the_shipped_weights(train, tmp_path, monkeypatch):
    onnx = importlib.import_module("onnx")
    monkeypatch.setattr(
        "training.__main__.train", lambda _, nets, *__: [each.data.zero_() for each in nets.parameters()]
    )
    train("run", "--scale", "0.0002", "--only", "holes", "--keep", "0.25")
    ours, shipped = (onnx.load(folder / "holes.onnx").graph.initializer[0] for folder in (tmp_path / "run", SHIPPED))
    assert onnx.numpy_helper.to_array(ours) == pytest.approx(onnx.numpy_helper.to_array(shipped) / 4)


@pytest.mark.parametrize("net", ["holes", "film"])
def test_a_stopped_run_ends_as_an_unbroken_one_does(train, tmp_path, monkeypatch, capsys, net):
    flags = ("--scale", "0.001", "--steps", "4", "--only", net, "--afresh")
    train("unbroken", *flags)

    def stop_at_the_third_step(*words, **_):
        if any(str(word).startswith("3/") for word in words):
            raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr("builtins.print", stop_at_the_third_step)
        with pytest.raises(KeyboardInterrupt):
            train("stopped", *flags)
    capsys.readouterr()
    train("stopped", *flags)
    assert capsys.readouterr().out.startswith(f"{net} 3/")
    assert (tmp_path / f"stopped/{net}.onnx").read_bytes() == (tmp_path / f"unbroken/{net}.onnx").read_bytes()


def test_the_film_net_answers_picture_by_picture_in_opencv_as_it_does_by_the_window_in_training():
    require(importlib.util.find_spec("torch"), "the train extra")
    torch, net = importlib.import_module("torch"), importlib.import_module("training.films.net").FilmNet()
    importlib.import_module("training.weights").load(net, SHIPPED / "film.onnx")
    rng, state, stepped = np.random.default_rng(0), np.zeros((49, STATE_SIZE), np.float32), []
    levels, notes = (rng.random((5, 49, width), np.float32) for width in (CELL_VALUES, NOTES))
    whole, _ = net(*(torch.from_numpy(each.reshape(-1, each.shape[-1])) for each in (levels, notes, state)))
    for picture, own in zip(levels, notes, strict=True):
        answers, state = film_net.step(levels=picture, notes=own, state=state)
        stepped.append(answers)
    assert np.concatenate(stepped) == pytest.approx(whole.detach().numpy(), abs=0.01)


def test_a_folder_with_no_photo_is_refused(train, tmp_path, capsys):
    (tmp_path / "photos" / PINE.name).write_text("not a photo")
    with pytest.raises(SystemExit):
        train("run")
    assert "holds no photo or film" in capsys.readouterr().err
