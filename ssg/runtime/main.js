import { offerAppearance } from "./dom/appearance.js";
import { one } from "./dom/elements.js";
import { openStory } from "./dom/navigation.js";
import { isLoading, story, whenLoaded } from "./dom/page.js";
import { game, resumption, startGame } from "./dom/session.js";

offerAppearance();
// The page says why it is blank when a host keeps this script from running.
whenLoaded(() => one("[data-blocked]").remove());

function boot() {
  resumption.resume?.();
  // The first chapter may send the reader on, and must not show meanwhile.
  if (!game.round && story.autostart && !startGame() && isLoading) whenLoaded(openStory);
  else openStory();
}

// This script follows the first chapter, so only a visit that may open elsewhere has to wait.
if (location.hash || resumption.isDue) whenLoaded(boot);
else boot();
