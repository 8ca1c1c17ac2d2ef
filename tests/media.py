"""Pictures and films for the tests, saved as cameras save them."""

import json
from fractions import Fraction
from pathlib import Path

import av
import numpy as np

SAMPLES = Path(__file__).parents[1] / "sample_images"
LABELS = json.loads((SAMPLES / "labels.json").read_text())
PINE = SAMPLES / "render-pine.jpg"


def same_grid(seen, true):
    """Under either naming of the sides."""
    return seen in (true, [row.translate(str.maketrans("AB", "BA")) for row in true])


def write_film(path, timed_pictures, codec="libx264", rotation=0, sound_s=0, hlg=False, **options):
    with av.open(str(path), "w", options={} if hlg else {"movflags": "faststart"}) as film:
        options |= {"preset": "ultrafast", "crf": "22", "x265-params": "log-level=none:atc-sei=-1"}
        stream = film.add_stream(codec, rate=15, options=options)
        stream.time_base = stream.codec_context.time_base = Fraction(1, 1000)
        if hlg:
            codec = stream.codec_context
            codec.pix_fmt, codec.color_primaries, codec.color_trc, codec.colorspace = "yuv420p10le", 9, 18, 9
        sound = film.add_stream("aac", rate=8000, layout="mono") if sound_s else None
        if rotation:
            stream.set_display_rotation(rotation)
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
