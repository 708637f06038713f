"""The sentences about models and reports that the command and the page share."""

from scorekeeper.retraining.subject import AnySubject
from scorekeeper.retraining.versions import Report
from scorekeeper.wording import count, listed

OUTDATED = (
    "The cards have changed since the pack was trained, "
    "so most of each card must show until you train it again."
)


def in_use(subject: AnySubject) -> str:
    if (version := subject.versions.history.in_use) is None:
        return "The shipped model is in use."
    how = "brought in" if version.imported else "retrained"
    model = f"The model {how} on {version.made.astimezone():%d %b %Y at %H:%M}"
    return f"{model} is not in use. {OUTDATED}" if subject.is_outdated() else f"{model} is in use."


def verdict(report: Report) -> str:
    if report.is_better:
        return "The new model is better."
    how = "no better" if report.new == report.old else "worse"
    return f"The new model is {how}, so it was not used."


def method(subject: AnySubject, report: Report) -> str:
    if not subject.learns_from_examples:
        return _pack_method(report)
    shared = "" if report.whole_sources else " Other pictures of the same game were learnt from."
    drawn = f" Also on {report.drawn} tables drawn from its snapshots." if report.drawn else ""
    return (
        f"Tested on {count(report.pictures, 'picture')} with "
        f"{count(report.things, subject.thing)}, kept back from training.{shared}{drawn}"
    )


def _pack_method(report: Report) -> str:
    tables = [f"{report.drawn} tables drawn from its snapshots"] if report.drawn else []
    photos = [count(report.pictures, "teaching photo")] if report.pictures else []
    return (
        f"Tested on {listed(photos + tables)}. These show the very cards that it learnt from, "
        "so it may do worse in another light."
    )


def figures(report: Report) -> list[tuple[str, int, int]]:
    """Return the report's rows: a title, the old model's figure and the new one's."""
    old, new = report.old, report.new
    return [
        ("Mistakes", old.mistakes, new.mistakes),
        ("Mistakes and doubts, in dim and blurred copies", old.strained, new.strained),
    ]


def time_left(seconds: float | None) -> str:
    if seconds is None:
        return "working out the time left"
    if seconds < 60:
        return "under a minute left"
    return f"about {count(round(seconds / 60), 'minute')} left"
