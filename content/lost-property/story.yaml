title: Lost Property
description: An escape room for a family. You are locked in a station's lost property office, and the last train leaves in 45 minutes.
id: 5d1f6b0e-8a27-4c93-b7e4-2f90c3a6d811
cover: office.svg
notebook: _notebook.md
timer: {minutes: 45, to: late.md}
variables:
  umbrella: {start: false, inventory: true, hidden: true, label: An umbrella}
  rod: {start: false, inventory: true, hidden: true, label: A toy fishing rod, examine: _rod.md}
  key: {start: false, inventory: true, hidden: true, label: A green key}
  biscuit: {start: false, inventory: true, hidden: true, label: A ginger biscuit}
  handle: {start: false, inventory: true, hidden: true, label: An iron handle}
  torch: {start: false, inventory: true, hidden: true, label: A torch}
  letters: {start: false, inventory: true, hidden: true, label: Five letters, examine: _letters.md}
  postcards: {start: false, inventory: true, hidden: true, label: What the postcards say, examine: _postcards.md}
  red: {start: false, inventory: true, hidden: true, label: A red ticket, examine: _red-ticket.md}
  green: {start: false, inventory: true, hidden: true, label: A green ticket, examine: _green-ticket.md}
  blue: {start: false, inventory: true, hidden: true, label: A blue ticket, examine: _blue-ticket.md}
  yellow: {start: false, inventory: true, hidden: true, label: A yellow ticket, examine: _yellow-ticket.md}
  scarf: {start: false, inventory: true, hidden: true, label: Your scarf}
  # The trunk's number is rolled for each game. Its two ends always differ, so it matters which way it is read.
  first: {start: 0, hidden: true, label: First digit}
  second: {start: 0, hidden: true, label: Second digit}
  third: {start: 0, hidden: true, label: Third digit}
