from support.traces import places

pytest_plugins = ["support.odd_site"]


def test_the_page_shows_both_ends_of_the_ranking(odd_site, tmp_path, open_page):
    printed = places("landmarks", odd_site.train, "-o", tmp_path / "landmarks.html").stdout
    page = open_page(tmp_path / "landmarks.html")
    bits = {}
    for part in ("distinctive", "generic"):
        captions = [caption.split() for caption in page.locator(f"#{part} figcaption").all_inner_texts()]
        assert page.locator(f"#{part} img").count() == len(captions) >= 3
        assert f"{captions[0][2]}   {captions[0][4]} bits" in printed
        bits[part] = [float(caption[4]) for caption in captions]
    assert max(bits["distinctive"]) < min(bits["generic"])
    assert page.locator(".plot svg").count() == 2
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")


def test_no_pictures_leaves_out_every_frame(odd_site, tmp_path):
    places("landmarks", odd_site.train, "--no-pictures", "-o", tmp_path / "landmarks.html")
    page = (tmp_path / "landmarks.html").read_text("utf-8")
    assert "data:image" not in page
    assert "<polygon" in page
