import { offerAppearance } from "./dom/appearance.js";

offerAppearance();
