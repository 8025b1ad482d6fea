"""What a reader does with a report, and what the reader then sees."""

from dataclasses import dataclass
from typing import Any

# Neither off the screen, nor behind the bar or the panel.
IN_VIEW = """(element) => {
    const box = element.getClientRects()[0];
    const seen = box && document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return element.contains(seen ?? null);
}"""


@dataclass(frozen=True)
class Reader:
    page: Any

    def first(self, selector):
        return self.page.locator(f"{selector} >> visible=true").first

    def shown(self, selector):
        texts = self.page.locator(f"{selector} >> visible=true").all_inner_texts()
        return [" ".join(text.split()) for text in texts]

    def sees(self, selector):
        found = self.page.locator(f"{selector} >> visible=true")
        return found.evaluate_all(f"(all) => all.some({IN_VIEW})")

    def click(self, selector):
        self.first(selector).click()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def choose(self, id):
        """Click a statement's box or a link in the map."""
        self.click(f"#map a[href$='/{id}']")

    def show_in(self, place):
        self.click(f"#panel >> text=Show in {place}")

    def switch_to(self, reading):
        self.page.focus("#switch")
        self.page.select_option("#switch", label=reading)

    def scroll_to(self, selector):
        self.first(selector).evaluate("(element) => element.scrollIntoView()")

    def top_of(self, selector):
        return self.first(selector).bounding_box()["y"]

    def style(self, selector, *names):
        script = "(element, names) => names.map((name) => getComputedStyle(element)[name])"
        return self.first(selector).evaluate(script, names)

    def has_focus(self, selector):
        return self.page.evaluate(
            "(selector) => document.activeElement.matches(selector)", selector
        )

    @property
    def address(self):
        return self.page.evaluate("location.hash")

    @property
    def reading(self):
        return self.page.evaluate("document.querySelector('#switch').selectedOptions[0].text")

    @property
    def chosen(self):
        return next(iter(self.shown("#chosen h3 > .id")), None)

    @property
    def notice(self):
        return "".join(self.shown("#notice"))

    @property
    def lit(self):
        """The words that are lit in the text, and the IDs that are lit in the map."""
        words = "".join(self.page.locator(".source .lit").all_text_contents())
        return words, set(self.shown("#map .lit b"))

    @property
    def smallest_letters(self):
        """The size of the smallest letters in any map, in CSS pixels."""
        script = """(maps) => Math.min(...maps.flatMap((map) => {
            const scale = map.getBoundingClientRect().width / map.viewBox.baseVal.width;
            const parts = [...map.querySelectorAll("text, a, span, b")];
            return parts.map((part) => parseFloat(getComputedStyle(part).fontSize) * scale);
        }))"""
        return self.page.locator(".map svg >> visible=true").evaluate_all(script)

    @property
    def fits_the_width(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
