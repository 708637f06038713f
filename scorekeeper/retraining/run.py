"""One deck's or tile set's training, from its examples to the gate.

Its state is on disk, so the page can follow and cancel a run that the command started.
"""

import logging
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, Literal

import msgspec
from filelock import FileLock, Timeout

from scorekeeper.errors import Refused, StoreError
from scorekeeper.retraining import extra, gate
from scorekeeper.retraining.learning import learn
from scorekeeper.retraining.splitting import Split
from scorekeeper.retraining.subject import AnySubject
from scorekeeper.retraining.versions import Report
from scorekeeper.storage import saved
from scorekeeper.storage.files import disk_errors, make_folder, write_whole
from vision.errors import VisionError
from vision.labels import MODELS_FOLDER, PLAN_FILE

_DISK_NEEDED = 150 * 10**6  # bytes, for rendered scenes and checkpoints
_LEARNING = (0.05, 0.92)  # the shares of the whole at which it starts and ends
_SAVE_EVERY = 0.5  # seconds
_CUT_SHORT = "The last run was cut short, and can be resumed."
_log = logging.getLogger(__name__)


class Cancelled(Refused):
    def __init__(self) -> None:
        super().__init__("Training was cancelled, and can be resumed.")


class Status(saved.Saved, frozen=True):
    state: Literal["idle", "running", "stopped"] = "idle"
    stage: str = ""
    share: float = 0
    seconds_left: float | None = None
    problem: str | None = None  # why it stopped


class _StartRecord(saved.Saved, frozen=True):
    """The split and the length that a run started with, so that it can be resumed."""

    learnt: tuple[str, ...]
    tested: tuple[str, ...]
    length: float


class Run:
    def __init__(self, subject: AnySubject) -> None:
        self.subject, self._folder = subject, subject.run_folder
        self._cancel = subject.folder / "cancel"
        self._failure: str | None = None  # A full disk cannot be written down.
        self._thread: threading.Thread | None = None
        self._closing = False

    @property
    def status(self) -> Status:
        last = self._saved_status()
        if self._is_running:
            return last if last.state == "running" else Status("running", "Getting ready")
        if self._failure or self._folder.exists():
            problem = self._failure or last.problem or _CUT_SHORT
            return Status("stopped", share=last.share, problem=problem)
        return Status()

    def train(
        self, on_status: Callable[[Status], None], length: float = 1, afresh: bool = False
    ) -> Report:
        """Train, resuming a stopped run unless `afresh`. Raises `Refused` if it stops early."""
        with self._ready_to_train(afresh):
            return self._work(on_status, length)

    def start(self, length: float = 1, afresh: bool = False) -> None:
        """Train in the background. A reason why it cannot start is raised at once."""
        claim = ExitStack()
        claim.enter_context(self._ready_to_train(afresh))

        def work() -> None:
            with claim:
                try:
                    self._work(lambda _: None, length)
                except (Refused, VisionError) as error:
                    if self._saved_status().problem != str(error):
                        self._failure = str(error)
                except Exception:  # The page must not be left waiting.
                    _log.exception("Training failed")
                    self._failure = "Training failed: Tableside's window says why."

        self._thread = threading.Thread(target=work, daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        if self._is_running:
            with disk_errors(self._cancel):
                self._cancel.touch()

    def close(self) -> None:
        """Stops a run that `start` began."""
        self._closing = True
        if self._thread:
            self._thread.join()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps any other process or thread from training this subject."""
        make_folder(self.subject.folder)
        lock = self._lock()
        with disk_errors(self.subject.folder):
            try:
                lock.acquire(timeout=0.5)  # Someone may be asking for the status.
            except Timeout:
                raise Refused(
                    f"{self.subject.name} is being trained: wait, or cancel that."
                ) from None
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def _ready_to_train(self, afresh: bool) -> Iterator[None]:
        if not extra.is_installed():
            raise Refused(extra.ADVICE)
        self.subject.split()
        with self.locked():
            self._failure = None
            with disk_errors(self._folder):
                if shutil.disk_usage(self.subject.folder).free < _DISK_NEEDED:
                    raise StoreError(
                        f"The disk is nearly full: training needs {_DISK_NEEDED // 10**6} MB "
                        f"in {self.subject.folder}."
                    )
                self._cancel.unlink(missing_ok=True)
            if afresh:
                shutil.rmtree(self._folder, ignore_errors=True)
            yield

    def _work(self, on_status: Callable[[Status], None], length: float) -> Report:
        estimate, (start, end) = _TimeEstimate(), _LEARNING

        def progress(stage: str, share: float) -> None:
            if self._closing or self._cancel.exists():
                raise Cancelled
            if not self.subject.folder.exists():
                raise Refused(f"{self.subject.name} was deleted, so its training has stopped.")
            if status := estimate.status(stage, share):
                self._save_status(status)
                on_status(status)

        make_folder(self._folder)
        try:
            progress("Checking the examples", 0)
            if (parts := self._resumed()) is None:
                for share in self.subject.refine_labels():
                    progress("Checking the examples", start * share)
                parts = self._begin(float(length))
            with disk_errors(self._folder):
                learn(
                    self._folder, lambda now: progress(now.stage, start + (end - start) * now.share)
                )
            report = gate.judge(
                self.subject,
                self._folder / MODELS_FOLDER,
                self._as_now(parts),
                lambda share: progress("Comparing old and new", end + (1 - end) * share),
            )
        except (Refused, VisionError) as error:
            with suppress(StoreError):
                self._save_status(Status("stopped", share=estimate.share, problem=str(error)))
            raise
        shutil.rmtree(self._folder, ignore_errors=True)
        return report

    def _begin(self, length: float) -> Split[Any]:
        parts = self.subject.split()
        shutil.rmtree(self._folder, ignore_errors=True)
        make_folder(self._folder)
        plan = self.subject.plan(parts, length)
        write_whole(self._folder / PLAN_FILE, msgspec.json.encode(plan), private=True)
        self.subject.note_plan(plan, self._folder / MODELS_FOLDER)
        learnt, tested = (tuple(e.id for e in part) for part in (parts.learnt, parts.tested))
        saved.write(self._folder / "begun.json", _StartRecord(learnt, tested, length))
        return parts

    def _as_now(self, parts: Split[Any]) -> Split[Any]:
        """Reload the held-out examples, which a game in progress may have corrected or undone."""
        kept_back = {example.id for example in parts.tested}
        tested = [example for example in self.subject.usable() if example.id in kept_back]
        if not tested and self.subject.learns_from_examples:
            raise Refused("The pictures kept back to test on have been dropped: train again.")
        return Split(parts.learnt, tested)

    def _resumed(self) -> Split[Any] | None:
        """Return a stopped run's split, or None if its examples changed and it must restart."""
        now = {example.id: example for example in self.subject.usable()}
        with suppress(saved.Damaged, OSError, KeyError):
            if begun := saved.read(self._folder / "begun.json", _StartRecord):
                tested = [now[id] for id in begun.tested if id in now]
                parts = Split([now[id] for id in begun.learnt], tested)
                plan = msgspec.json.encode(self.subject.plan(parts, begun.length))
                is_same = plan == (self._folder / PLAN_FILE).read_bytes()
                can_test = tested or not self.subject.learns_from_examples
                return parts if is_same and can_test else None
        return None

    def _save_status(self, status: Status) -> None:
        # No folder is made, so that a deck that is deleted meanwhile stays deleted.
        write_whole(self._folder / "status.json", msgspec.json.encode(status))

    def _saved_status(self) -> Status:
        with suppress(StoreError):
            return saved.read(self._folder / "status.json", Status) or Status()
        return Status()

    def _lock(self) -> FileLock:
        return FileLock(self.subject.folder / "training.lock", thread_local=False)

    @property
    def _is_running(self) -> bool:
        """Whether the file lock is held. The system releases it however its holder ends."""
        if not self.subject.folder.is_dir():
            return False
        try:
            with self._lock().acquire(timeout=0.1):  # Another asker holds it for far less.
                return False
        except OSError as error:
            return isinstance(error, Timeout)


class _TimeEstimate:
    """Estimates the time left, from the rate of progress since learning last began or resumed."""

    def __init__(self) -> None:
        self.share, self._stage, self._saved_at = 0.0, "", 0.0
        self._first: tuple[float, float] | None = None

    def status(self, stage: str, share: float) -> Status | None:
        """Return the status to report, or None if the last one was too recent."""
        now = time.monotonic()
        if self._first is None and share > _LEARNING[0]:
            self._first = now, share
        if stage == self._stage and now - self._saved_at < _SAVE_EVERY:
            return None
        self.share, self._stage, self._saved_at, left = share, stage, now, None
        if self._first and (gained := share - self._first[1]) > 0.03:
            left = (now - self._first[0]) / gained * (1 - share)
        return Status("running", stage, share, left)
