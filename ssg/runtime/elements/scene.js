import { redraw, views } from "../dom/chapter.js";
import { one, shownText } from "../dom/elements.js";
import { tabStore } from "../dom/session.js";

views.scene = (root) => {
  const [width, height] = ["width", "height"].map((side) => Number(one("img", root).getAttribute(side)));
  if (height) root.style.setProperty("--ratio", `${width / height}`);
  const toggle = one('[data-action="show-places"]', root);
  toggle.onclick = () => {
    tabStore.set("places", !tabStore.get("places"));
    redraw();
  };

  /** @param {Event} event */
  const nameSpot = ({ target, type }) => {
    const spot = type.endsWith("out") ? null : /** @type {Element} */ (target).closest("[data-spot]");
    one("[data-spot-name]", root).textContent = shownText(spot) ?? "";
  };
  for (const type of ["mouseover", "mouseout", "focusin", "focusout"]) root.addEventListener(type, nameSpot);

  return () => {
    toggle.ariaPressed = `${root.toggleAttribute("data-places", !!tabStore.get("places"))}`;
  };
};
