/**
 * The rules under `whenever`. `true:N` is what rule N's condition came to after the last step. `due` is a
 * rule that has fired and has yet to move the reader, or SPENT for the rest of a step in which one has.
 */

import { isFinaleShown } from "./finale.js";
import { holds, tryEvaluate } from "./formula.js";
import { factKinds, hooks, nodeTypes } from "./registry.js";
import { startingState } from "./step.js";

const SPENT = -1;

factKinds.add("true").add("due").add("opened");

/** @param {Story} story @param {number} position */
const ruleAt = (story, position) => story.whenever?.[position];

nodeTypes.whenever = {
  finish({ position }, turn) {
    const { story, state } = turn;
    const [condition = false, fact] = [ruleAt(story, position)?.if, `true:${position}`];
    const isTrue = holds(turn, condition);
    const wasTrue = () => state.facts[fact] ?? tryEvaluate({ story, state: startingState(story) }, condition);
    if (isTrue && !wasTrue()) state.facts.due ??= position;
    state.facts[fact] = isTrue;
  },

  // Loading fires nothing, even where the rules have changed.
  settle({ position }, turn) {
    turn.state.facts[`true:${position}`] = holds(turn, ruleAt(turn.story, position)?.if);
  },
};

hooks.isHeld = ({ story, state }) => !!story.whenever && "due" in state.facts;

nodeTypes.continue = {
  releases: true,
  moves: () => [{}],

  apply(_, { story, state: { facts } }) {
    const { due } = facts;
    delete facts.due;
    return ruleAt(story, due)?.to;
  },

  finish(node, turn) {
    const { facts } = turn.state;
    const rule = ruleAt(turn.story, facts.due);
    const isFiring = rule && !(node.ends && isFinaleShown(turn));
    const isAtOnce = isFiring && !facts.opened;
    delete facts.opened;
    if (isAtOnce) facts.due = SPENT;
    else if (!isFiring) delete facts.due;
    return isAtOnce && rule.to;
  },
};
