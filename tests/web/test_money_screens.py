"""After anything that a host does, what each screen says of money is what the model says."""

import re
from collections import Counter

import pytest
from hypothesis import settings
from hypothesis.stateful import invariant, run_state_machine_as_test

from napalm_ledger.web.models import GroupLink, WatchLink
from tests.support.books import player
from tests.support.money_machine import MoneyMachine
from tests.support.money_model import balances_of
from tests.support.pages import browser, text_of, url

DOLLARS = r"\$([\d,]+\.\d\d)"
HOME_SHOWS = 5


def cents(dollars):
    return int(dollars.replace(",", "").replace(".", ""))


def sentences(said, followed_by=""):
    """Read each "Ben pays Ana $5.00", and each "Ben gets $5.00" from a bank."""
    bank = re.search(r"(\w+) holds the bank", said)
    pattern = rf"(\w+) (?:pays (?!out|you)(\w+)|gets) {DOLLARS}{followed_by}"
    return [
        (first, second, cents(amount)) if second else (bank[1], first, cents(amount))
        for first, second, amount in re.findall(pattern, said)
    ]


def my_balance(said):
    """Add up a guest's "You pay Ana $5.00" and "Ana pays you $5.00"."""
    to_pay = re.findall(rf"You pay \w+ {DOLLARS}", said)
    to_get = re.findall(rf"pays you {DOLLARS}", said)
    return sum(map(cents, to_get)) - sum(map(cents, to_pay))


class ScreensMachine(MoneyMachine):
    def said(self, address):
        return text_of(self.host.get(address))

    def phone_of(self, name, link):
        address = link.get_absolute_url()
        return text_of(browser().get(address, {"me": player(name).uuid}, follow=True))

    @invariant()
    def debts_and_home_say_what_is_owed_in_all(self):
        on_debts = sentences(self.said("/debts/").split("Still to pay")[-1])
        assert balances_of(on_debts) == self.model.unpaid_in_all()
        assert sentences(self.said("/")) == on_debts[:HOME_SHOWS] or not self.closed_nights()

    @invariant()
    def the_night_s_screens_say_what_is_owed_for_it(self):
        index = self.latest_night
        if index not in self.closed_nights():
            return
        night = self.nights[index]
        owed = self.model.unpaid_for(index)

        settle, _, copied = self.said(url(night, "settle/")).partition("Copy who pays whom")
        # What follows an unpaid row is its reasons, and then its button.
        unpaid = sentences(settle, followed_by=r"(?=(?:(?!Take back| pays | gets ).)* Mark paid)")
        assert balances_of(unpaid) == owed
        assert sorted(sentences(copied)) == sorted(unpaid)

        left = re.search(r"(\d+) payments? left", self.said(url(night)))
        assert (int(left[1]) if left else 0) == len(unpaid)
        row = self.host.get("/nights/").text.split(url(night))[1].split("</li>")[0]
        assert ("Unpaid" in row) == bool(unpaid)

        another = self.said(url(night, "settle/payment/"))
        figures = re.findall(rf"(\w+) (gets|pays) {DOLLARS}", another)
        signs = {"gets": 1, "pays": -1}
        assert Counter({name: signs[verb] * cents(n) for name, verb, n in figures}) == owed

        me = min(self.model.nights[index].ring, key=owed.__getitem__)
        phone = self.phone_of(me, WatchLink.objects.get_or_create(night=night)[0])
        assert my_balance(phone) == owed[me]
        assert sentences(phone) == sentences(settle)
        is_square = not any(me in (payer, payee) for payer, payee, _ in unpaid)
        assert ("You are square for tonight" in phone) == is_square

    @invariant()
    def the_group_s_link_says_what_a_guest_owes_in_all(self):
        phone = self.phone_of("Ana", GroupLink.objects.get_or_create(shows_history=True)[0])
        in_all = re.split("In all, with other nights|From other nights", phone)[-1]
        assert my_balance(in_all) == self.model.unpaid_in_all()["Ana"]
        if re.search("You are square(?! for tonight)", phone):
            assert self.model.unpaid_in_all()["Ana"] == 0

    def closed_nights(self):
        return [place for place in self.model.payable_places() if isinstance(place, int)]


@pytest.mark.django_db
@pytest.mark.slow
def test_the_screens_agree_with_the_model(request):
    runs = max(request.config.getoption("--money-runs") // 3, 1)  # Drawing pages is slow.
    options = settings(max_examples=runs, stateful_step_count=20)
    run_state_machine_as_test(ScreensMachine, settings=options)
