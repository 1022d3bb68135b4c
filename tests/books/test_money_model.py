"""Whatever is done to the books, in whatever order, they agree with a small model of the rules."""

import pytest
from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from tests.support.money_machine import MoneyMachine


@pytest.mark.django_db
@pytest.mark.slow
def test_the_books_agree_with_the_model(request):
    runs = request.config.getoption("--money-runs")
    options = settings(max_examples=runs, stateful_step_count=20)
    run_state_machine_as_test(MoneyMachine, settings=options)
