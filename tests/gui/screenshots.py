"""Take the pictures of the guide and the README from the real window: `uv run python -m tests.gui.screenshots`."""

from PIL import Image, ImageOps

from bayesgui.gui.shell.guide import HELP
from tests.gui.lone_window import lone_window


def first_analysis(app):
    """Follows the guide's first chapter, and names each picture when the window shows it."""
    app.click("Try an example")
    yield "data"
    app.tab("Columns")
    yield "columns"
    app.click("Train and compare")
    yield "compare"
    app.tab("Understand")
    app.tab("Decision tree")
    yield "tree"
    app.tab("Predict")
    app.click("Predict the sheet 'This year'")
    app.type("Size of the support list", "10")
    yield "predict"


def main():
    with lone_window() as app:
        for name in first_analysis(app):
            path = HELP / "pictures" / f"{name}.png"
            app.screenshot(path)
            framed = ImageOps.expand(Image.open(path).convert("RGB"), 2, "silver")
            framed.quantize(dither=Image.Dither.NONE).save(path, optimize=True)  # 256 colours make a smaller file.


if __name__ == "__main__":
    main()
