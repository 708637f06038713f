// The dispute screen: the question, the evidence and the vote. It is the same for every game.

import { byId, clock, dialogWith, el, named, refiller, setText, toast } from "./dom.js";
import { diagramOf, figure, photoOf } from "./exhibit.js";
import { actsFor, command, isHost, nameOf, onChange, once, role, state, tap } from "./server.js";
import { say } from "./speech.js";

const { dialog } = dialogWith("dispute", () => true);
const onDispute = (name) => once(() => command(name, { dispute: state.game.dispute.key }));

byId("concede").addEventListener("click", onDispute("Concede"));
byId("close-vote").addEventListener("click", onDispute("CloseVote"));
byId("withdraw-challenge").addEventListener("click", onDispute("Withdraw"));
byId("open-dispute").addEventListener("click", () => dialog.showModal());

const showExhibits = refiller(byId("exhibits"), (exhibits) =>
  exhibits.map((exhibit) => figure(photoOf(exhibit) ?? diagramOf(exhibit), exhibit.caption)),
);

const showCase = refiller(byId("case"), ({ rule, opinion, yes, no, defendant }) => {
  const counting = defendant === null ? "The majority decides. A tie is a yes." : `One yes from anyone but ${nameOf(defendant)} is enough.`;
  const terms = { "The rule": rule, "The referee": opinion, "The vote": counting, "If yes": yes.outcome, "If no": no.outcome };
  return Object.entries(terms).map(([term, text]) => [el("dt", {}, term), el("dd", {}, text)]);
});

function voteRow({ seat, yes }, dispute, answers) {
  const button = (choice, label) =>
    el("button", { type: "button", "data-key": `${seat}-${choice}`, "aria-pressed": yes === choice, "aria-description": `${nameOf(seat)}'s vote`, onclick: tap("Vote", { dispute, seat, yes: choice }) }, label);
  const said = el("span", { class: "quiet" }, yes === null ? "has not voted" : `said ${yes ? "yes" : "no"}`);
  const name = el("strong", { class: "who" }, named(nameOf(seat)));
  return el("li", { "data-seat": seat }, name, actsFor(seat) ? [button(true, answers[0]), button(false, answers[1])] : said);
}

const showVotes = refiller(byId("votes"), (votes, key, answers) => votes.map((vote) => voteRow(vote, key, answers)));

function showDispute({ key, by, required, time, votes, case: question }) {
  setText(byId("dispute-title"), question.question);
  setText(byId("dispute-about"), [by !== null && `Challenged by ${nameOf(by)}.`, time && `Played at ${clock(time)}.`].filter(Boolean).join(" "));
  showExhibits(question.exhibits, state.game.key);
  showCase(question);
  showVotes(votes, key, [question.yes.label, question.no.label], state.you.seat, state.game.key);
  setText(byId("concede"), question.concession ?? "");
  byId("concede").hidden = !question.concession || !actsFor(question.defendant);
  byId("close-vote").hidden = !isHost;
  byId("withdraw-challenge").hidden = required || !actsFor(by);
}

onChange(["game", "you"], (game, before) => {
  const dispute = role !== "guest" || state.you.seat !== null ? game?.dispute : null;
  byId("dispute-banner").hidden = !dispute;
  if (dispute) showDispute(dispute);
  if (!dispute) dialog.close();
  else if (dispute.key !== before?.dispute?.key && !dialog.open) dialog.showModal();

  const ruling = game && game.key === before?.key && game.rulings[before.rulings.length];
  if (ruling) {
    toast(`${ruling.question} ${ruling.stands ? "Yes." : "No."} ${ruling.outcome}`);
    say(ruling.outcome);
  }
});
