// Cards of a taught deck, which go by the ids of their two pictures.

import { el } from "../dom.js";

export const UNKNOWN = -1;

const faceIn = (faces, id) => faces.find((face) => face.id === id);

export const pictureName = (faces, id) => faceIn(faces, id)?.name ?? "an unknown picture";

/** If the picture's file is lost, its name shows in its place. */
export function drawPicture(faces, id, { linked = [], doubts = [] } = {}) {
  const face = faceIn(faces, id);
  const marks = [!face && "unknown", linked.includes(id) && "linked", doubts.includes(id) && "doubtful"];
  const picture = face ? el("img", { src: `/internal/album/${face.digest}`, alt: face.name, draggable: false }) : "?";
  return el("span", { class: ["face", ...marks.filter(Boolean)].join(" ") }, picture);
}

/** What goes on and in a card's element. */
export const pictureCard = (card, { faces, ...marks }) => ({
  name: card.map((id) => pictureName(faces, id)).join(" and "),
  title: card.some((id) => marks.doubts?.includes(id)) && "The camera is unsure",
  children: card.map((id) => drawPicture(faces, id, marks)),
});
