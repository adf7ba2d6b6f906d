// The result code. It is a stored format, which docs/programmers/result-formats.md describes.

import { story } from "../dom/page.js";
import { identityOf } from "./record.js";

const LONGEST_FIRST_ANSWER = 80;

/** @param {string} text */
const utf8 = (text) => [...new TextEncoder().encode(text)];

/** @param {string} text */
const withItsLength = (text) => [utf8(text).length, ...utf8(text)];

/** @param {string} hex its first four */
const fourBytesOf = (hex) => [0, 2, 4, 6].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) || 0);

/** @param {string} text */
function crc32(text) {
  let sum = -1;
  for (const byte of utf8(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ ((sum & 1) * 0xedb88320);
  }
  return (~sum >>> 0).toString(16).padStart(8, "0");
}

/**
 * Wrong answers are cut as short as it takes to keep the code under 1,000 characters for 30 questions.
 * @param {PupilRecord} record
 * @param {StoryNode[]} questions
 * @returns {string}
 */
export function resultCode(record, questions, room = LONGEST_FIRST_ANSWER) {
  const { sitting, attempt, name } = record;
  const answers = questions.flatMap((node) => {
    const { got = 0, of = 1, checks = 0, hints = 0, first } = record.questions[identityOf(node)] ?? {};
    const text = first?.wrong?.map((isWrong, at) => (isWrong ? first.answer[at] : "")).join("\t") ?? "";
    const numbers = [first?.edition ?? 0, got, of, checks, hints].map((number) => Math.min(255, number));
    return [
      ...fourBytesOf(identityOf(node)),
      ...numbers,
      ...withItsLength(text[room] ? `${text.slice(0, room)}…` : text),
    ];
  });
  const head = [...fourBytesOf(crc32(story.id)), ...fourBytesOf(sitting), attempt >> 8, attempt & 255];
  const bytes = [...head, ...withItsLength(name.trim().slice(0, 80)), ...answers];
  const body = btoa(bytes.map((byte) => String.fromCharCode(byte)).join(""))
    .replace(/\+/g, "-")
    .replace(/[/]/g, "_")
    .replace(/=/g, "");
  const code = `ssg1.${body}.${crc32(body)}`;
  return room && code.length > 33 * Math.max(30, questions.length)
    ? resultCode(record, questions, Math.floor(room * 0.8))
    : code;
}
