import re
from typing import Any, cast

from django import forms

from napalm_ledger.books.models import Player
from napalm_ledger.engine import limits
from napalm_ledger.engine.faces import clean_emoji

from .. import payment_links
from .fields import NameField, PickField, refusals_as_errors

LONGEST_LINK = 2_000


class NameForm(forms.ModelForm):  # type: ignore[type-arg]
    name = NameField(error_messages={"required": "Type a name."})

    class Meta:
        model = Player
        fields = ["name"]


class PlayerForm(NameForm):
    emoji = forms.CharField(
        required=False,
        label="Face",
        help_text="One emoji. Blank for their initial.",
        widget=forms.TextInput({"autocomplete": "off", "list": "faces"}),
    )
    pay_by = PickField(
        required=False, label="Is paid by", choices=[("", "No handle"), *Player.PayBy.choices]
    )
    handle = forms.CharField(
        required=False,
        max_length=LONGEST_LINK,
        help_text="A user name, a pasted link, or any text. It shows beside what they are owed.",
        widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off"}),
    )

    class Meta(NameForm.Meta):
        fields = ["name", "emoji", "pay_by", "handle"]

    def clean_emoji(self) -> str:
        with refusals_as_errors():
            return clean_emoji(self.cleaned_data["emoji"])

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if pasted := payment_links.from_link(cleaned.get("handle", "")):
            cleaned["pay_by"], cleaned["handle"] = pasted
            if not cleaned["handle"]:
                raise forms.ValidationError({"handle": "That link has no user name. Type it here."})
        handle, pay_by = cleaned.get("handle"), cleaned.get("pay_by")
        if len(handle or "") > limits.HANDLE_LENGTH:
            self.add_error("handle", f"A handle has at most {limits.HANDLE_LENGTH} characters.")
        elif handle and pay_by in (Player.PayBy.VENMO, Player.PayBy.PAYPAL):
            cleaned["handle"] = handle.removeprefix("@").removesuffix("/")
            if not re.fullmatch(r"\w[\w.-]*", cleaned["handle"], re.ASCII):
                self.add_error("handle", "A user name has only letters, digits, - and _.")
        elif handle and not pay_by:
            self.add_error("pay_by", "Choose what kind of handle it is, or clear the handle.")
        elif handle == "" and pay_by:
            self.add_error("handle", "Type the handle, or choose “No handle”.")
        return cleaned


class MergeForm(forms.Form):
    into = forms.ModelChoiceField(
        Player.objects.all(), to_field_name="uuid", label="Is the same person as"
    )

    def __init__(self, *args: Any, duplicate: Player) -> None:
        super().__init__(*args)
        field = cast("forms.ModelChoiceField[Player]", self.fields["into"])
        field.queryset = Player.objects.exclude(pk=duplicate.pk)
