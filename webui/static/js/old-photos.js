// Making room by deleting the photos of old games, which happens only when the host agrees.

import { count, toast } from "./dom.js";
import { get, post } from "./server.js";

export const megabytes = (bytes) => `${Math.ceil(bytes / 1e6).toLocaleString()} MB`;

/** Resolves to whether any were deleted. */
export async function deleteOldestPhotos() {
  const oldest = await get("oldest-photos");
  if (!oldest) return false;
  const { games, bytes, until } = oldest;
  if (games.length === 0) {
    toast("Only the game on the table has photos, and it keeps them.");
    return false;
  }
  const upTo = until ? `, up to ${new Date(until).toLocaleDateString([], { dateStyle: "medium" })}` : "";
  const question = `Delete the photos of ${count(games.length, "game")}${upTo}? That frees ${megabytes(bytes)}. Moves and scores stay. This cannot be undone.`;
  return confirm(question) && post("delete-photos", { games });
}
