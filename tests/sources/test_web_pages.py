import subprocess
import sys

ARTICLE = [
    "The harbour needs a second ferry",
    "The one ferry that serves the island is full on most mornings, so that nurses and teachers "
    "miss the start of their shifts, and the school has lost two of its staff over it.",
    "The cost",
    "A second boat would cost less than the bridge that the council has studied for ten years, and "
    "it could be in the water by spring, because a yard on the coast has one for sale.",
    "So buy it.",
]
AROUND = ["Home", "We use cookies to give you the best experience.", "Ten puddings", "© The Post"]
PAGE = f"""<!doctype html><title>Ferry | The Post</title>
<header><nav><a href=/>{AROUND[0]}</a></nav><h1>{ARTICLE[0]}</h1></header>
<div class="cookie-banner"><p>{AROUND[1]}</div>
<article><p>{ARTICLE[1]}<h2>{ARTICLE[2]}</h2><p>{ARTICLE[3]}<p>{ARTICLE[4]}</article>
<aside class="related"><ul><li><a href=/p>{AROUND[2]}</a></ul></aside>
<footer><p>{AROUND[3]}</footer>""".encode()


def test_the_article_is_taken_and_the_rest_is_counted(prepare):
    source = prepare("a.html", PAGE)
    assert source.text.strip().split("\n\n") == ARTICLE
    assert "left out 15 words" in source.notices[1]
    assert "--whole-page" in source.notices[1]


def test_the_command_can_take_the_whole_page(tmp_path):
    (tmp_path / "a.html").write_bytes(PAGE)
    command = [sys.executable, "-m", "argmine", "mine", "a.html", "--whole-page"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stderr == "a.html: text extracted to a.txt. The annotation refers to that file.\n"
    blocks = (tmp_path / "a.txt").read_text("utf-8").strip().split("\n\n")
    assert sorted(blocks) == sorted(ARTICLE + AROUND)
