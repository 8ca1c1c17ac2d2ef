"""Pictures and films for the tests, saved as cameras save them."""

import json
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np

from referee.garden.film import GardenFilm
from referee.garden.games import LAWN_VIEW, PINE_SET
from referee.garden.photos import photograph
from referee.garden.script import Script
from referee.rules import Ply, read_plies
from tests.support.paths import ROOT

SAMPLES = ROOT / "sample_images"
LABELS = json.loads((SAMPLES / "labels.json").read_text())
PINE = SAMPLES / "render-pine.jpg"


def same_grid(seen, true):
    """Under either naming of the sides."""
    return seen in (true, [row.translate(str.maketrans("AB", "BA")) for row in true])


def read_picture(path):
    """Reads as `cv2.imread` does, which on Windows finds no path with a letter such as Ł."""
    return cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)


def write_picture(path, picture):
    """Writes as `cv2.imwrite` does, which has the same fault."""
    cv2.imencode(Path(path).suffix, picture)[1].tofile(path)


def write_film(path, timed_pictures, codec="libx264", rotation=0, sound_s=0, hlg=False, mirror=False, **options):
    with av.open(str(path), "w", options={} if hlg else {"movflags": "faststart"}) as film:
        options |= {"preset": "ultrafast", "crf": "22", "x265-params": "log-level=none:atc-sei=-1"}
        stream = film.add_stream(codec, rate=15, options=options)
        stream.time_base = stream.codec_context.time_base = Fraction(1, 1000)
        if hlg:
            codec = stream.codec_context
            codec.pix_fmt, codec.color_primaries, codec.color_trc, codec.colorspace = "yuv420p10le", 9, 18, 9
        sound = film.add_stream("aac", rate=8000, layout="mono") if sound_s else None
        if rotation or mirror:
            stream.set_display_rotation(rotation, hflip=mirror)
        for index, (t, picture) in enumerate(timed_pictures):
            if index == 0:
                stream.height, stream.width = picture.shape[:2]
            frame = av.VideoFrame.from_ndarray(picture.copy(), format="bgr24")
            frame.pts, frame.time_base = round(1000 * t), stream.codec_context.time_base
            film.mux(stream.encode(frame))
        film.mux(stream.encode())
        if sound:
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * sound_s), np.float32), "fltp", "mono")
            silence.sample_rate, silence.pts = 8000, 0
            film.mux([*sound.encode(silence), *sound.encode()])
    return path


def trim(path, trimmed_path, from_s):
    """As `ffmpeg -ss -c copy` does: the frames before the cut stay, with times below zero."""
    with av.open(str(path)) as whole, av.open(str(trimmed_path), "w", options={"movflags": "faststart"}) as trimmed:
        stream = trimmed.add_stream_from_template(whole.streams.video[0])
        for packet in whole.demux(video=0):
            if packet.size:
                cut = round(from_s / packet.time_base)
                packet.pts, packet.dts, packet.stream = packet.pts - cut, packet.dts - cut, stream
                trimmed.mux(packet)
    return trimmed_path


def write_short_game(path):
    """Films a win in column 1, in seven seconds."""
    script = Script()
    script.wait(1)
    script.play(*read_plies("1212121"), gap_s=0.7)
    script.wait(1)
    return write_film(path, ((frame.t, frame.image_bgr) for frame in GardenFilm(script, PINE_SET, LAWN_VIEW)))


def with_a_hazy_hole(position, cell):
    """Only a trace of the next disc shows."""
    before, after = (
        photograph(each, PINE_SET, LAWN_VIEW) for each in (position, position.after(Ply(position.turn, cell.column)))
    )
    return cv2.imencode(".jpg", cv2.addWeighted(before, 0.85, after, 0.15, 0))[1].tobytes()
