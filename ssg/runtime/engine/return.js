import { choiceType } from "./choice.js";
import { factKinds, nodeTypes } from "./registry.js";

factKinds.add("landmark");

nodeTypes.landmark = {
  finish(_, { state }) {
    state.facts.landmark = state.chapter;
  },

  settle(_, { state }) {
    state.facts.landmark = state.chapter;
  },
};

nodeTypes.return = {
  ...choiceType,
  resumes: true,
  shows: (node, scene) => "landmark" in scene.state.facts && choiceType.shows(node, scene),

  apply(node, turn) {
    choiceType.apply(node, turn);
    return turn.state.facts.landmark;
  },

  // The story may have lost that chapter since the game was saved.
  settle(_, { story, state }) {
    if (state.facts.landmark && !story.chapter(state.facts.landmark)) state.facts.landmark = story.start;
  },
};
