"""Reading a page's forms, and filling them in as a browser would."""

import fnmatch
from dataclasses import dataclass
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag


class Page:
    def __init__(self, response):
        query = response.request.get("QUERY_STRING")
        self.address = response.request["PATH_INFO"] + (f"?{query}" if query else "")
        is_html = response.get("Content-Type", "").startswith("text/html")
        self.soup = BeautifulSoup(response.text if is_html else "", "html.parser")

    def addresses(self, attribute):
        """The addresses that one attribute, such as `href`, has anywhere on the page."""
        tags = self.soup.find_all(attrs={attribute: True})
        return [urljoin(self.address, tag[attribute]) for tag in tags]

    def buttons(self):
        """Every button that submits a form."""
        for button in self.soup.find_all("button"):
            if button.has_attr("form"):
                form = self.soup.find("form", id=button["form"])
            else:
                form = button.find_parent("form")
            submits = button.get("type", "submit") == "submit"
            if form and submits and not button.has_attr("disabled"):
                yield Button(self, form, button)

    def errors(self):
        """What the page says went wrong. A warning that asks first is no error."""
        errors = self.soup.select("main .errorlist li, main .notice.error")
        return [
            " ".join(error.get_text().split())
            for error in errors
            if not error.has_attr("hidden") and not error.find_parent(class_="ask-first")
        ]


@dataclass
class Button:
    page: Page
    form: Tag
    tag: Tag

    @property
    def action(self):
        return urljoin(self.page.address, self.tag.get("formaction") or self.form.get("action", ""))

    @property
    def method(self):
        return self.form.get("method", "get")

    @property
    def fields(self):
        return self.form.find_all(["input", "select", "textarea"], attrs={"name": True})

    @property
    def preview_addresses(self):
        """Where the form is also sent while it is being filled in."""
        previews = self.form.find_all(attrs={"data-preview": True, "hx-post": True})
        return list(dict.fromkeys(preview["hx-post"] for preview in previews))

    def data(self, typed=()):
        """What pressing it sends: the form as drawn, with what is `typed` over that.

        A name such as `stack-*` means the first field that fits it, and a list's option may be
        typed by its label.
        """
        sent = {}
        for field in self.fields:
            if (value := _drawn_value(field)) is not None:
                sent.setdefault(field["name"], []).append(value)
        for pattern, value in dict(typed).items():
            name = next(iter(fnmatch.filter(sent, pattern)), pattern)
            sent[name] = self._value_of_option(name, value) or value
        if self.tag.has_attr("name"):
            sent[self.tag["name"]] = self.tag.get("value", "")
        return sent

    def _value_of_option(self, name, label):
        for option in self.form.select(f'select[name="{name}"] option'):
            if option.get_text(strip=True) == label:
                return option["value"]
        return None


def _drawn_value(field):
    """What a field sends if nobody touches it, or None for nothing."""
    if field.has_attr("disabled") or field.get("type") == "file":
        return None
    if field.name == "textarea":
        return field.get_text().removeprefix("\n")
    if field.name == "select":
        option = field.find("option", selected=True) or field.find("option")
        return option.get("value", option.get_text()) if option else None
    if field.get("type") in ("checkbox", "radio"):
        return field.get("value", "on") if field.has_attr("checked") else None
    return field.get("value", "")
