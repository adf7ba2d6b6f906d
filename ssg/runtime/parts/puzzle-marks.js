// `showwrong`: marks the wrong parts of an answer, and names them, for as long as the feedback stands.

import { all, one } from "../dom/elements.js";
import { label } from "../dom/page.js";
import { hooks } from "../engine/registry.js";

hooks.showWrong = (board, feedback, verdict) => {
  const parts = all("[data-markable]", board);
  const wrong = parts.filter((part) => {
    const isWrong = !!verdict?.wrong?.[Number(part.dataset.markable)];
    one("[data-control]", part).ariaInvalid = isWrong ? "true" : null;
    return part.toggleAttribute("data-wrong", isWrong);
  });
  const sentences = [
    wrong.length && label("Wrong: {names}.", { names: wrong.map(({ dataset }) => dataset.name).join("; ") }),
    parts.length && verdict?.isShort && label("Something is still missing."),
  ].filter(Boolean);
  if (!sentences.length) return;
  const reply = document.createElement("span");
  reply.className = "reply";
  reply.textContent = sentences.join(" ");
  feedback.append(" ", reply);
};
