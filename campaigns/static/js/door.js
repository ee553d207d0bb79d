// A link's key is in its fragment, which no server log or link preview ever gets. It is redeemed by POST.
const form = document.querySelector("form[data-door]");
form.elements.key.value ||= location.hash.slice(1);
const key = form.elements.key.value;
history.replaceState(null, "", form.dataset.door === "wait" ? location.href : location.pathname);

function turnAway(message) {
  form.hidden = true;
  document.querySelector(".problem").textContent = message;
}

if (!key) {
  turnAway("This link is incomplete. Open it again exactly as it was sent, with the part after the #.");
} else if (form.dataset.door === "open") {
  form.submit();
} else if (form.dataset.invite) {
  const invitation = await (await fetch(form.dataset.invite + encodeURIComponent(key))).json();
  if (invitation.error) turnAway(invitation.error.message);
  else document.querySelector("h1").textContent = `Join ${invitation.name}`;
}
