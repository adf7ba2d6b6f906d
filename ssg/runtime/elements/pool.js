// All that a pool leaves to chance follows from the game's seed. So Back and Next deal the same again.

import "../engine/pool.js";
import { views } from "../dom/chapter.js";
import { game, gameListeners } from "../dom/session.js";
import { luckNamed } from "../engine/luck.js";
import { hooks } from "../engine/registry.js";

/** @param {State["facts"]} facts gain one if they have none */
const seedOf = (facts) => (facts.seed ??= Math.random().toString(36).slice(2, 10));

/** @param {string} name @param {State["facts"]} facts */
const luckOf = (name, facts) => luckNamed(`${seedOf(facts)} ${name}`);

/**
 * The options that a game has been or will be dealt, in the order in which they show.
 * @param {number} pool its index
 * @param {StoryNode[]} nodes
 * @param {State["facts"]} facts
 */
function handOf(pool, nodes, facts) {
  return nodes
    .filter(({ type, of }) => type === "pool-option" && of === pool)
    .map((node) => ({ node, rank: luckOf(node.key, facts)() - (facts[`dealt:${node.key}`] ? 1 : 0) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, nodes[pool].count)
    .map(({ node }) => node);
}

/** The latest, since every option of a pool asks. @type {{pool?: StoryNode, facts?: object, hand: StoryNode[]}} */
let knownHand = { hand: [] };

hooks.luckOf = luckOf;

hooks.isInHand = (node, nodes, facts) => {
  const pool = nodes[node.of];
  if (knownHand.pool !== pool || knownHand.facts !== facts)
    knownHand = { pool, facts, hand: handOf(node.of, nodes, facts) };
  return knownHand.hand.includes(node);
};

// Given before the first step, it is in no step that Back could undo.
gameListeners.unshift(() => game.round && seedOf(game.state.facts));

views.pool = (element, _node, index) => {
  const passages = /** @type {HTMLElement[]} */ ([...element.children]);
  let seed = "";
  return ({ nodes, state }) => {
    /** @type {HTMLElement} */ (element.nextElementSibling).hidden = game.round > 0;
    if (!game.round || seed === state.facts.seed) return;
    seed = state.facts.seed;
    element.prepend(...handOf(index, nodes, state.facts).map(({ position }) => passages[position]));
  };
};
