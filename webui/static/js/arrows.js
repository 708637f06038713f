// The arrow keys.

/** Each key's step, across and down. */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Makes rows of buttons one stop for Tab, with the arrow keys to move among them. */
export function steerByArrows(rows) {
  let stop = rows[rows.length >> 1][rows[0].length >> 1];
  const wire = (button, row, col) => {
    button.tabIndex = button === stop ? 0 : -1;
    button.addEventListener("focus", () => {
      stop.tabIndex = -1;
      stop = button;
      stop.tabIndex = 0;
    });
    button.addEventListener("keydown", (event) => {
      const [across, down] = ARROWS[event.key] ?? [];
      if (event.key in ARROWS) event.preventDefault();
      rows[row + down]?.[col + across]?.focus();
    });
  };
  for (const [row, buttons] of rows.entries()) {
    for (const [col, button] of buttons.entries()) wire(button, row, col);
  }
  return rows;
}
