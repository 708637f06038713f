"""Decks, tile sets and their runs, as the Training screen shows them."""

from typing import Any

from scorekeeper.errors import Refused
from scorekeeper.retraining import extra, wording
from scorekeeper.retraining.alphabet import layout
from scorekeeper.retraining.examples import MOST_BYTES, MOST_EXAMPLES, Example
from scorekeeper.retraining.run import Run
from scorekeeper.retraining.subject import AnySubject
from scorekeeper.retraining.tile_set import TileSet
from scorekeeper.retraining.versions import Report
from scorekeeper.retraining.workshop import Workshop
from vision.labels import CardLabels
from webui.present import Json


def present_subjects(workshop: Workshop) -> list[Json]:
    return [
        {**_named(subject), "examples": len(subject.examples), **_in_brief(workshop.run(subject))}
        for subject in workshop.subjects()
    ]


def present_subject(run: Run) -> Json:
    subject, history = run.subject, run.subject.versions.history
    examples = subject.examples.all()
    return {
        **_named(subject),
        "run": present_run(run),
        "obstacle": _obstacle(subject),
        "inUse": _in_use(subject),
        "learnsFromExamples": subject.learns_from_examples,
        "mayRollBack": bool(history.past),
        "mayPutBack": bool(history.rolled_back),
        "report": _report(subject, history.report) if history.report else None,
        "examples": [_example(subject, example) for example in reversed(examples)],
        "megabytes": round(subject.examples.size() / 10**6, 1),
        "most": {"examples": MOST_EXAMPLES, "megabytes": MOST_BYTES // 10**6},
        **(_alphabet(subject) if isinstance(subject, TileSet) else {}),
    }


def present_run(run: Run) -> Json:
    status = run.status
    return {
        "state": status.state,
        "share": status.share,
        "says": status.problem or f"{status.stage}: {wording.time_left(status.seconds_left)}.",
    }


def _named(subject: AnySubject) -> Json:
    return {"kind": subject.kind, "key": subject.key, "name": subject.name}


def _in_brief(run: Run) -> Json:
    return {"inUse": _in_use(run.subject), "running": run.status.state == "running"}


def _in_use(subject: AnySubject) -> str:
    try:
        return wording.in_use(subject)
    except Refused as error:
        return str(error)


def _obstacle(subject: AnySubject) -> str | None:
    """Return why Train cannot be pressed, or None if it can."""
    if not extra.is_installed():
        return extra.ADVICE
    try:
        subject.check_enough(subject.usable())
    except Refused as error:
        return str(error)
    return None


def _alphabet(tiles: TileSet) -> Json:
    return {
        "alphabet": tiles.alphabet,
        "layout": layout(tiles.alphabet),
        "unseen": tiles.unseen_letters(),
    }


def _report(subject: AnySubject, report: Report) -> Json:
    return {
        "verdict": wording.verdict(report),
        "better": report.is_better,
        "method": wording.method(subject, report),
        "figures": wording.figures(report),
        "made": report.made,
        "misses": [
            miss for miss in report.misses if (subject.examples.misses / miss.file).exists()
        ],
    }


def _example(subject: AnySubject, example: Example[Any]) -> Json:
    labels, problem = example.labels, None
    try:
        subject.check_labels(example)
    except Refused:
        problem = "A label is not in the alphabet."
    if not subject.examples.path(example).exists():
        problem = "Its picture is missing."
    shown: Json = (
        {"cards": labels.cards} if isinstance(labels, CardLabels) else {"rows": labels.rows}
    )
    return {
        "id": example.id,
        "origin": example.origin,
        "made": example.made,
        "count": subject.count(labels),
        "problem": problem,
        **shown,
    }
