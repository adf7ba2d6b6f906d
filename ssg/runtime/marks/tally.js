// Which questions count for a pupil, and what they come to. ssg/classwork/marks.py adds up in the same way.

import { story } from "../dom/page.js";
import { currentScene } from "../dom/session.js";
import { hooks, nodeTypes } from "../engine/registry.js";
import { nodesOf } from "../engine/scene.js";
import { identityOf, marking } from "./record.js";

/** @param {number} number @param {number} scale 100 for two decimals */
export const roundedMark = (number, scale = 100) => Math.round(number * scale + 1e-6) / scale;

/** @param {PupilRecord} record @param {StoryNode} node */
export function marksFor(record, node) {
  const { got = 0, of = 1 } = record.questions[identityOf(node)] ?? {};
  return ((node.question?.marks ?? 0) * got) / of;
}

/**
 * Whether a pupil who opened and solved everything would meet a node.
 * @param {StoryNode} node
 * @param {Outlook} scene
 * @param {State["facts"]} deal the facts that pools go by
 * @param {boolean} isSeen whether they have had its chapter, where a condition then hid what they did not meet
 * @returns {boolean}
 */
function isDealt(node, scene, deal, isSeen) {
  const around = scene.nodes[node.inside ?? -1];
  if (!around) return true;
  if (!isDealt(around, scene, deal, isSeen)) return false;
  if (around.type === "pool-option") return !!hooks.isInHand?.(around, scene.nodes, deal);
  return (
    /passage|stretch/.test(around.type) ||
    (!isSeen && (nodeTypes[around.type].shows?.(around, scene) ?? true))
  );
}

/** @param {PupilRecord} record */
export function tallyOf(record) {
  const scene = currentScene();
  const { facts } = scene.state;
  // A save from another attempt brings other questions, which are not this attempt's.
  const deal = facts.seed === record.seed ? facts : { seed: record.seed };
  /** An included question can stand in several chapters. @type {Map<string, StoryNode>} */
  const counted = new Map();
  for (const [chapter, isInOrder] of marking.chapters) {
    const there = { ...scene, nodes: nodesOf(story, chapter), state: { chapter, facts } };
    for (const node of there.nodes.filter(({ question }) => question))
      if (
        record.questions[identityOf(node)] ||
        (isInOrder && isDealt(node, there, deal, record.seen.includes(chapter)))
      )
        counted.set(identityOf(node), node);
  }
  const questions = [...counted.values()];
  const marks = questions.reduce((sum, node) => sum + marksFor(record, node), 0);
  const of = questions.reduce((sum, node) => sum + (node.question?.marks ?? 0), 0);
  const percent = of && (100 * marks) / of;
  return {
    questions,
    unanswered: questions.filter((node) => !record.questions[identityOf(node)]?.checks).length,
    marks: roundedMark(marks),
    of: roundedMark(of),
    percent: roundedMark(percent, 10),
    passes: marking.pass === undefined ? undefined : percent + 1e-6 >= marking.pass,
  };
}
