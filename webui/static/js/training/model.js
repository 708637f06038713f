// Starting and following a run, the gate's report, and rolling back.

import { ask } from "../decks/api.js";
import { byId, el, refiller, setText } from "../dom.js";
import { once } from "../server.js";
import { checkExample } from "./fixing.js";
import { attempt, change, onSubject, pathOf, subject } from "./subject.js";

const FOLLOW_MS = 1000;

const actions = {
  train: () => change("/train"),
  "train-afresh": () => change("/train", { afresh: true }),
  "cancel-training": () => change("/cancel"),
  "roll-back": () => change("/roll-back"),
  "put-back": () => change("/put-back"),
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", once(action));

function showRun({ state, share, says }) {
  const running = state === "running";
  const idle = subject.obstacle ?? "It takes a few minutes, and games can go on meanwhile.";
  setText(byId("run-says"), running ? says : state === "stopped" ? `${says} ${subject.obstacle ?? ""}` : idle);
  byId("run-progress").hidden = state === "idle";
  byId("run-progress").value = share;
  setText(byId("train"), state === "stopped" ? "Resume" : "Train");
  byId("train").hidden = running;
  byId("train-afresh").hidden = state !== "stopped";
  byId("train").disabled = byId("train-afresh").disabled = Boolean(subject.obstacle);
  byId("cancel-training").hidden = !running;
}

function miss({ example, file, caption }, made) {
  const picture = el("img", { src: `/internal/${pathOf(subject, `/misses/${file}`)}?${new URLSearchParams({ made })}`, alt: caption });
  const isExample = subject.examples.some(({ id }) => id === example);
  return el("li", {}, isExample ? el("button", { title: "Check its label", onclick: () => checkExample(example) }, picture) : picture, caption);
}

const showReport = refiller(byId("gate-report"), (report) => {
  if (!report) return [];
  const line = ([title, ...figures]) => el("tr", {}, el("th", { scope: "row" }, title), figures.map((figure) => el("td", {}, String(figure))));
  return [
    el("h3", { class: report.better ? "better" : "" }, report.verdict),
    el("table", {}, el("tr", {}, el("td"), el("th", { scope: "col" }, "Old"), el("th", { scope: "col" }, "New")), report.figures.map(line)),
    el("p", { class: "quiet" }, report.method),
    report.misses.length > 0 && el("p", {}, `What the ${report.better ? "new" : "old"} model still gets wrong:`),
    el("ul", { class: "misses" }, report.misses.map((one) => miss(one, report.made))),
  ];
});

onSubject(({ run, inUse, mayRollBack, mayPutBack, report }) => {
  setText(byId("in-use"), inUse);
  byId("roll-back").hidden = !mayRollBack;
  byId("put-back").hidden = !mayPutBack;
  showRun(run);
  showReport(report);
});

// The command may start a run too, so an idle one is followed as well.
async function follow() {
  const followed = document.body.dataset.screen === "training" && subject;
  const run = followed && (await ask(pathOf(followed, "/run")));
  if (run && !run.error && subject === followed) {
    if (run.state === subject.run.state) showRun(run);
    else await attempt("");
  }
  setTimeout(follow, FOLLOW_MS);
}
follow();
