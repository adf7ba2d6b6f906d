// A learning platform that holds a package to SCORM 1.2, and notes every fault. `stored` is what it has of a pupil.
(stored) => {
  const text = (most) => new RegExp(`^[^]{0,${most}}$`);
  const score = /^(100|\d\d?(\.\d+)?)$/;
  const WRITABLE = {
    "core.lesson_location": text(255),
    "core.lesson_status": /^(passed|completed|failed|incomplete|browsed)$/,
    "core.score.raw": score,
    "core.score.min": score,
    "core.score.max": score,
    "core.exit": /^(time-out|suspend|logout|)$/,
    "core.session_time": /^\d{2,4}:[0-5]\d:[0-5]\d(\.\d\d?)?$/,
    suspend_data: /^[ -~]{0,4096}$/,
    comments: text(4096),
    "interactions.n.id": /^[!-~]{1,255}$/,
    "interactions.n.type": /^(true-false|choice|fill-in|matching|performance|sequencing|likert|numeric)$/,
    "interactions.n.student_response": text(255),
    "interactions.n.result": /^(correct|wrong|unanticipated|neutral)$/,
  };
  const CHOSEN = { choice: /^\w(,\w)*$/, sequencing: /^\w(,\w)*$/, matching: /^\w\.\w(,\w\.\w)*$/ };
  const READABLE = /^(core\.(student_name|lesson_(location|status|mode))|suspend_data)$/;
  const platform = { stored, pending: {}, writes: [], faults: [], phase: "new" };
  const demand = (isSo, fault) => String(isSo || !platform.faults.push(fault));
  const running = (call) => demand(platform.phase === "running", `${call} while ${platform.phase}`);
  const commit = () => Object.assign(stored, platform.pending);

  window.platform = platform;
  window.API = {
    LMSInitialize() {
      const answer = demand(platform.phase !== "running", "LMSInitialize twice");
      Object.assign(platform, { phase: "running", pending: {} });
      return answer;
    },
    LMSGetValue(element) {
      running("LMSGetValue");
      demand(READABLE.test(element.slice(4)), `${element} is read`);
      return { ...stored, ...platform.pending }[element.slice(4)] ?? "";
    },
    LMSSetValue(element, value) {
      const [name, index] = [element.slice(4), element.match(/\.(\d+)\./)?.[1]];
      const known = { ...stored, ...platform.pending };
      const form = name.endsWith("response") && CHOSEN[known[`interactions.${index}.type`]];
      const rule = form || WRITABLE[name.replace(/\d+/, "n")];
      running("LMSSetValue");
      demand(!Number(index) || `interactions.${index - 1}.id` in platform.pending, `a gap before ${name}`);
      platform.pending[name] = value;
      platform.writes.push(name);
      return demand(typeof value === "string" && !!rule?.test(value), `${name} is given ${value}`);
    },
    LMSCommit: () => commit() && running("LMSCommit"),
    LMSFinish() {
      const answer = commit() && running("LMSFinish");
      platform.phase = "finished";
      return answer;
    },
  };
};
