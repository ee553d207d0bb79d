// Buttons and forms that send commands. The server writes each command; this adds what was typed or picked.
import { nonceFor } from "./audit.js";
import { hear, on, tell, toast } from "./dom.js";
import { read } from "./fields.js";
import { send } from "./socket.js";

const busy = new WeakSet();

async function act(control, command, options) {
  const scope = control.closest(".card, form") ?? control;
  if ((busy.has(scope) && !("repeat" in options)) || (options.confirm && !confirm(options.confirm))) return;
  if ("one" in options) {
    [command.die] = command.dice;
    delete command.dice;
  }
  if (options.faces) return tell("open", `${options.faces}?command=${encodeURIComponent(JSON.stringify(command))}`);
  if (options.draw) command.nonce = nonceFor(command.check, options.draw);

  const stays = Boolean(control.closest("[data-stay]"));
  const inPanel = Boolean(control.closest("dialog"));
  busy.add(scope);
  control.ariaBusy = "true";
  const answer = await send(command);
  busy.delete(scope);
  control.ariaBusy = null;

  if (answer.error) return toast(answer.error.message);
  if (options.then) return location.assign(options.then.replace(/{(\w+)}/, (_, field) => answer[field]));
  if (control.form?.matches("[data-reset]")) control.form.reset();
  tell("done", { answer, closes: inPanel && !stays });
}

// The second tap of a double tap would land on whatever the first one brought up.
on("click", "[data-send], [data-command] button", (button, event) => {
  if (event.detail > 1 && !button.matches("[data-repeat]")) event.preventDefault();
  else if (button.dataset.send) act(button, JSON.parse(button.dataset.send), button.dataset);
});

on("submit", "[data-command]", (form, event) => {
  event.preventDefault();
  const button = event.submitter;
  const fixed = { ...JSON.parse(form.dataset.command), ...JSON.parse(button.dataset.with ?? "{}") };
  act(button, read(form, fixed), { ...form.dataset, ...button.dataset });
});

hear("delayed", (error) => toast(error.message));
