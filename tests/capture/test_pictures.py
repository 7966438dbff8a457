import io
import struct
import unicodedata
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from companion.capture import BadPicture, decode_picture, load_picture, pictures, pictures_in
from tests.capture.scenes import assert_alike, jpeg, scene

pillow_heif.register_heif_opener()
pytestmark = pytest.mark.filterwarnings("ignore:::PIL.Image", "ignore:::PIL.TiffImagePlugin")

ORIENTATION_TAG = 0x0112
# What a camera stores, for each EXIF orientation.
STORED_AS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def clean():
    return Image.fromarray(scene()[..., ::-1])


def saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def png_header(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT")


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *((kind, "RGB") for kind in ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "BMP")),
        *(("JPEG", "CMYK"), ("TIFF", "CMYK"), ("PNG", "RGBA"), ("WEBP", "RGBA"), ("HEIF", "RGBA")),
    ],
)
def test_each_format_reads_as_the_clean_picture(kind, mode):
    assert_alike(decode_picture(saved(clean().convert(mode), kind), "x"), scene())


@pytest.mark.parametrize("orientation", STORED_AS)
@pytest.mark.parametrize(
    ("kind", "mode"),
    [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "RGB"), ("WEBP", "RGB"), ("TIFF", "RGB"), ("HEIF", "RGB")],
)
def test_exif_rotation_is_applied_once(kind, mode, orientation):
    exif = Image.Exif()
    exif[ORIENTATION_TAG] = orientation
    data = saved(clean().convert(mode).transpose(STORED_AS[orientation]), kind, exif=exif.tobytes())
    assert_alike(decode_picture(data, "x"), scene())


def test_a_palette_and_a_phones_two_picture_jpeg():
    assert_alike(decode_picture(saved(clean().quantize(8), "PNG"), "x"), scene())
    two = saved(clean(), "MPO", save_all=True, append_images=[Image.new("RGB", (32, 24))])
    assert_alike(decode_picture(two, "x"), scene())


@pytest.mark.parametrize("conversion", [cv2.COLOR_BGR2GRAY, cv2.COLOR_BGR2BGRA, None])
def test_sixteen_bits_are_scaled_not_clipped(conversion):
    image = scene() if conversion is None else cv2.cvtColor(scene(), conversion)
    data = cv2.imencode(".png", image.astype(np.uint16) * 257)[1].tobytes()
    expected = cv2.cvtColor(image, cv2.COLOR_GRAY2BGR) if image.ndim == 2 else scene()
    assert_alike(decode_picture(data, "x"), expected)


def test_transparent_parts_are_white():
    image = cv2.cvtColor(scene(), cv2.COLOR_BGR2BGRA)
    image[:10, :, 3] = 0
    read = decode_picture(cv2.imencode(".png", image)[1].tobytes(), "x")
    assert (read[:10] == 255).all()
    assert (read[10:] == scene()[10:]).all()


def test_48_megapixels_keep_their_size():
    assert decode_picture(jpeg(scene(8000, 6000)), "x").shape == (6000, 8000, 3)


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    with pytest.raises(BadPicture, match="over 120 megapixels"):
        decode_picture(png_header(side, side), "x")


def test_too_large_a_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_FILE_BYTES", 2**20)
    (tmp_path / "big.jpg").write_bytes(jpeg(scene()) + bytes(2**20))
    with pytest.raises(BadPicture, match="over 1 MB"):
        load_picture(tmp_path / "big.jpg")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_half_a_file_is_refused(kind, capfd):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 255, (120, 160, 3), np.uint8))
    data = saved(noise, kind)
    with pytest.raises(BadPicture, match="damaged or cut short"):
        decode_picture(data[: len(data) // 2], "x")
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(("data", "cause"), [(b"", "is empty"), (b"HUMAN 28", "is not a picture")])
def test_other_files_are_refused_by_name(data, cause):
    with pytest.raises(BadPicture, match=f"turn.jpg {cause}"):
        decode_picture(data, "turn.jpg")


SAMPLES = [saved(clean().resize((32, 24)), kind) for kind in ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "HEIF")]


@settings(max_examples=150)
@given(st.sampled_from(SAMPLES), st.lists(st.tuples(st.integers(0, 999), st.integers(0, 255)), max_size=4))
def test_a_corrupted_file_gives_a_picture_or_a_sentence(sample, changes):
    data = bytearray(sample)
    for place, value in changes:
        data[place % len(data)] = value
    try:
        image = decode_picture(bytes(data), "x", max_pixels=10**6)
    except BadPicture as error:
        assert str(error).startswith("x ")
    else:
        assert (image.dtype, image.shape[2]) == (np.uint8, 3)


def test_the_content_decides_whatever_the_path(tmp_path):
    path = tmp_path / "Soirée jeux" / "Łódź 1.JPG"
    path.parent.mkdir()
    path.write_bytes(saved(clean(), "HEIF"))
    assert_alike(load_picture(path), scene())


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(BadPicture, match="There is no file"):
        load_picture(tmp_path / "none.jpg")
    with pytest.raises(BadPicture, match="is a folder"):
        load_picture(tmp_path)


def test_a_folder_is_in_natural_order_without_its_strays(tmp_path):
    wanted = ["Été 1.jpeg", unicodedata.normalize("NFD", "été 2.HEIC"), "été 10.PNG", "été 10a.webp"]
    for name in [*reversed(wanted), "._été 1.jpeg", ".DS_Store", "Thumbs.db", "game.json", "IMG_1.AAE"]:
        (tmp_path / name).touch()
    (tmp_path / "old.jpg").mkdir()
    assert [path.name for path in pictures_in(tmp_path)] == wanted


def test_a_folder_with_no_pictures(tmp_path):
    with pytest.raises(BadPicture, match="holds no pictures"):
        pictures_in(tmp_path)
    with pytest.raises(BadPicture, match="There is no folder"):
        pictures_in(tmp_path / "none")
