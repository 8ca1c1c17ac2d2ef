import struct
import sys
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image

from tests.support.media import PINE, read_picture
from vision import SourceError, load_picture

UPRIGHT = read_picture(PINE)
RGB = Image.fromarray(UPRIGHT[..., ::-1])


def turned_jpeg(orientation, turn):
    def save(path):
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation] = orientation
        RGB.transpose(turn).save(path, exif=exif, quality=95)

    return save


def encoded(suffix, pixels):
    return lambda path: path.write_bytes(cv2.imencode(suffix, pixels)[1].tobytes())


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("portrait.jpg", turned_jpeg(6, Image.Transpose.ROTATE_90)),
        ("other way.jpg", turned_jpeg(8, Image.Transpose.ROTATE_270)),
        ("selfie.jpg", turned_jpeg(2, Image.Transpose.FLIP_LEFT_RIGHT)),
        ("IMG_0001.JPG", RGB.save),
        ("fête d'été.webp", RGB.save),
        ("print.jpg", RGB.convert("CMYK").save),
        ("alpha.png", RGB.convert("RGBA").save),
        ("deep.png", encoded(".png", UPRIGHT.astype(np.uint16) * 257)),
        ("really a png.jpg", encoded(".png", UPRIGHT)),
        ("IMG_0002.HEIC", lambda path: pillow_heif.from_pillow(RGB).save(path, enc_params={"preset": "ultrafast"})),
    ],
)
def test_a_photo_loads_the_same_however_it_was_saved(tmp_path, name, save):
    save(tmp_path / name)
    assert cv2.absdiff(load_picture(tmp_path / name), UPRIGHT).mean() < 5


def test_without_the_heic_decoder_only_heic_is_refused(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif.as_plugin", None)
    pillow_heif.from_pillow(RGB).save(tmp_path / "iphone.heic", enc_params={"preset": "ultrafast"})
    RGB.save(tmp_path / "web.avif", speed=10)
    assert load_picture(tmp_path / "web.avif").shape == UPRIGHT.shape
    with pytest.raises(SourceError, match="no pi-heif to read it"):
        load_picture(tmp_path / "iphone.heic")


def test_sixteen_bit_grey_is_scaled_and_not_clipped(tmp_path):
    encoded(".png", np.full((8, 8), 100 * 257, np.uint16))(tmp_path / "grey.png")
    assert (load_picture(tmp_path / "grey.png") == 100).all()


def test_transparent_pixels_do_not_show_the_colour_stored_under_them(tmp_path):
    Image.new("RGBA", (8, 8), (255, 0, 0, 0)).save(tmp_path / "cut out.png")
    assert np.ptp(load_picture(tmp_path / "cut out.png")) == 0


def test_a_big_photo_is_shrunk_as_it_is_decoded(tmp_path):
    RGB.resize((4000, 3000)).save(tmp_path / "big.jpg")
    assert load_picture(tmp_path / "big.jpg").shape == (1500, 2000, 3)


def png_header(side):
    """Claims a size and has no pixels, so decoding it would fail in another way."""
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0), b"IDAT")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"", "is empty", id="empty"),
        pytest.param(b"shopping list", "not a picture", id="text"),
        pytest.param(PINE.read_bytes()[:20000], "cut short", id="truncated"),
        pytest.param(b"\0\0\0\x18ftypheic" + bytes(40), "not a picture|cut short", id="broken heic"),
        pytest.param(png_header(11_000), "over 120 megapixels", id="121 megapixels"),
        pytest.param(png_header(60_000), "over 120 megapixels", id="3600 megapixels"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "photo.jpg").write_bytes(content)
    with pytest.raises(SourceError, match=cause):
        load_picture(tmp_path / "photo.jpg")
