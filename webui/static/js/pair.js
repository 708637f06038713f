// Spending a pairing code: the one in a scanned address, or one typed on a television.

const form = document.querySelector("form");
const says = document.getElementById("says");

async function pair(code) {
  const answer = await fetch("/internal/pair", { method: "POST", body: JSON.stringify({ code }) })
    .then((response) => response.json())
    .catch(() => ({ error: "That did not get through: check the Wi-Fi, and try again." }));
  // A phone that scans its own spent code again is still paired.
  if (!answer.error || "paired" in document.body.dataset) return location.replace(form ? location.pathname : "/");
  says.textContent = answer.error;
  form?.reset();
}

if (form) {
  const { code } = form.elements;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (code.value) pair(code.value);
    code.value = "";
  });
  // On a television's remote, even a button is hard to reach.
  code.addEventListener("input", () => code.value.length === code.maxLength && form.querySelector("button").click());
} else {
  pair(new URLSearchParams(location.search).get("code") ?? "");
}
