// Premium squares, by the letters that an edition's board is written in.

const PREMIUMS = {
  d: ["2L", "double letter"],
  t: ["3L", "triple letter"],
  q: ["4L", "quadruple letter"],
  D: ["2W", "double word"],
  T: ["3W", "triple word"],
  Q: ["4W", "quadruple word"],
};

export const KINDS = [".", ...Object.keys(PREMIUMS)];

/** Marks a square with its premium, or with none. Returns that in words. */
export function showPremium(square, kind) {
  const [label, words] = PREMIUMS[kind] ?? [];
  if (label) square.dataset.premium = label;
  else delete square.dataset.premium;
  return words;
}
