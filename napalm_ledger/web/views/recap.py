"""A night's recap: the page that draws its picture and offers it for sharing."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ..http import Request, book_or_404
from ..presenters.night import NightStory
from ..presenters.recap import recap_layout
from ..presenters.settlement import Settlement


@require_safe
def recap(request: Request, night_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    story = NightStory(book)
    context = {
        "book": book,
        "told": story,
        "recap": recap_layout(story),
        "summary": Settlement(book).summary,
    }
    return render(request, "night/recap.html", context)
