title: Timing the Storm
description: A marked lesson on speed and sound for ages 11 to 14. Each pupil gets questions of their own.
id: 5b0f6d1e-7c42-4a39-9e55-2d8a41c7f603
cover: storm.svg
marking: {pass: 60, answers: true}
autostart: true
variables:
  thunder_seconds: {start: 0, hidden: true}
  echo_seconds: {start: 0, hidden: true}
  cloud_minutes: {start: 0, hidden: true}
  run_seconds: {start: 0, hidden: true}
  cloud_hours: {start: 0, hidden: true}
