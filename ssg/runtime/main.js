import { offerAppearance } from "./dom/appearance.js";
import { openStory } from "./dom/navigation.js";
import { whenLoaded } from "./dom/page.js";

document.documentElement.dataset.running = "";
offerAppearance();

// This script follows the first chapter, so only a visit that opens elsewhere has to wait.
if (location.hash) whenLoaded(openStory);
else openStory();
