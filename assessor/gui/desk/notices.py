"""The lines above the question: the topic's guidance, the lead's ruling in practice, a failure."""

from PySide6.QtWidgets import QWidget

from assessor.gui.theme import Tone
from assessor.gui.widgets.basics import column
from assessor.gui.widgets.surfaces import Notice
from assessor.judging.flow import Flow
from assessor.judging.listing import answer_name
from assessor.judging.questions import PageQuestion, PracticeResult
from assessor.support.i18n import _

_LONGEST_TEXT = 400


class Notices(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lead, self.failure = Notice(), Notice(tone=Tone.BAD)
        self.setLayout(column(self.lead, self.failure, spacing=0))

    def refresh(self, flow: Flow) -> None:
        if flow.failure != self.failure.text():
            self.failure.say(flow.failure)
        match flow.question:
            case PracticeResult(page) as result if page.item.solution:
                heading = _("You said “{answer}”. The lead said “{ruling}”.").format(
                    answer=answer_name(page),
                    ruling=page.progress.task.label_name(page.item.solution.grade),
                )
                tone = Tone.GOOD if result.is_right else Tone.WARNING
                self.lead.say(page.item.solution.explanation, tone, heading)
            case PageQuestion(page) if guidance := " ".join(page.progress.topic.guidance.split()):
                # The card and the instructions have all of a long one.
                text = guidance[:_LONGEST_TEXT] + ("…" if guidance[_LONGEST_TEXT:] else "")
                self.lead.say(_("Guidance: {text}").format(text=text), Tone.PLAIN)
            case _ if self.lead.text():
                self.lead.say("")
