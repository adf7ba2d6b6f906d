// A formula with a number such as 6.02e23 in it. No variable holds its result, so that may be of any size.

import { EAGER, evaluate, fail, LAZY } from "./formula.js";

LAZY.wide = (at, formula) => {
  if (!Array.isArray(formula) || !/^[-+*/]$/.test(formula[0])) return evaluate(at, formula);
  const result = EAGER[formula[0]](LAZY.wide(at, formula[1]), LAZY.wide(at, formula[2]));
  return Number.isFinite(result) ? result : fail(at, "it divides by zero");
};

LAZY.standard = (at, formula, figures = 12) => {
  const number = Number(Number(LAZY.wide(at, formula)).toPrecision(figures));
  if (!number || (Math.abs(number) >= 1e-3 && Math.abs(number) < 1e6)) return `${number}`;
  const [digits, power] = number.toExponential().split(/e\+?/);
  return `${digits} × 10${power.replace(/./g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻")}`;
};
